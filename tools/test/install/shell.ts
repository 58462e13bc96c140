/** Commands as a user runs them: with one Node, with or without compilers, and with nothing of this checkout's. */
import { execFile } from 'node:child_process';
import { mkdtempSync, realpathSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { repository } from '../../build/packages.js';
import type { Finished } from '../../testing/cli.js';
import { program, toolchain } from '../../testing/toolchains.js';

const currentNode = toolchain('node-current', 'bin/node');
if (!currentNode) throw new Error('The install tests need a current Node.');

/** CI runs on Node 20, the oldest that the packages support. */
export const nodes = [
  { name: `Node ${process.versions.node}`, node: process.execPath },
  { name: 'a current Node', node: currentNode },
] as const;

const SET_BY_OUR_TOOLS =
  /^(npm_(?!config_)|npm_config_(local_prefix|loglevel|user_agent|nodedir)$|GPU_SDK_(?!TOOLCHAINS)|(INIT_CWD|NODE_ENV|NODE_PATH|CXX)$)/;

export interface ShellOptions {
  readonly node?: string;
  /** Leaves the machine's programs on PATH. Without it there is Node, npm, pnpm and what their scripts call. */
  readonly compilers?: boolean;
  readonly env?: NodeJS.ProcessEnv;
}

export class Shell {
  readonly #env: NodeJS.ProcessEnv;

  constructor(
    readonly folder: string,
    { node = process.execPath, compilers = false, env }: ShellOptions = {},
  ) {
    const bin = mkdtempSync(`${folder}-bin-`);
    const programs = {
      node,
      npm: join(dirname(node), 'npm'),
      npx: join(dirname(node), 'npx'),
      pnpm: join(repository, '.tools/node_modules/.bin/pnpm'),
      ...Object.fromEntries(['sh', 'sed', 'dirname', 'uname'].map((name) => [name, program(name)!])),
    };
    for (const [name, path] of Object.entries(programs)) symlinkSync(realpathSync(path), join(bin, name));
    const machine = process.env.PATH!.split(delimiter).filter((path) => !path.includes('node_modules'));
    this.#env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !SET_BY_OUR_TOOLS.test(name))),
      PATH: [bin, ...(compilers ? machine : [])].join(delimiter),
      // A cache of its own, so that no kernel compiled earlier can stand in for a prebuilt one.
      ...(!compilers && { XDG_CACHE_HOME: join(bin, 'cache') }),
      NO_COLOR: '1',
      ...env,
    };
  }

  /** Runs a command to its end, however that is. */
  attempt(command: string, ...args: string[]): Promise<Finished> {
    const options = { cwd: this.folder, env: this.#env, timeout: 850_000, maxBuffer: 2 ** 26 };
    return new Promise((resolve) => {
      const child = execFile(command, args, options, (error, stdout, stderr) =>
        resolve({
          status: child.exitCode,
          signal: child.signalCode,
          stdout,
          stderr: stderr || (error?.message ?? ''),
        }),
      );
      child.stdin!.end();
    });
  }

  /** Runs a command that must succeed, and gives its stdout. */
  async run(command: string, ...args: string[]): Promise<string> {
    const { status, signal, stdout, stderr } = await this.attempt(command, ...args);
    if (status === 0) return stdout;
    throw new Error(
      `${command} ${args.join(' ')} ended with ${signal ?? status}:\n${stdout.slice(-6000)}\n${stderr}`,
    );
  }
}
