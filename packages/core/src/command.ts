import { x, xSync } from 'tinyexec';
import { attempt } from './errors.js';

/** How {@link runCommand} starts a program. */
export interface CommandOptions {
  readonly cwd?: string;
  /** The whole environment. The default is this process's. */
  readonly env?: NodeJS.ProcessEnv;
  /** Ends the program, and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Ends the program with SIGTERM after this long. */
  readonly timeoutMs?: number;
  /** Gives it a process group of its own, which Ctrl-C does not reach. */
  readonly detached?: boolean;
}

/** How a program ended, and what it printed. */
export interface CommandResult {
  /** Its exit status, or the signal that ended it. */
  readonly exit: number | NodeJS.Signals;
  readonly stdout: string;
  readonly stderr: string;
}

/** The library would otherwise add `node_modules/.bin` to PATH, and this process's variables to `env`. */
const AS_GIVEN = { nodePath: false, inheritEnv: false } as const;

/** Runs a program to its end, with no shell and no input. If it cannot start, this rejects with Node's own error, such as ENOENT. */
export async function runCommand(
  file: string,
  args: readonly string[],
  options: CommandOptions = {},
): Promise<CommandResult> {
  const { cwd, env = process.env, signal, timeoutMs: timeout, detached } = options;
  signal?.throwIfAborted();
  const running = x(file, args, {
    ...AS_GIVEN,
    signal,
    nodeOptions: { cwd, env, timeout, detached, stdio: ['ignore', 'pipe', 'pipe'] },
  });
  const { exitCode, stdout, stderr } = await Promise.resolve(running).finally(() => signal?.throwIfAborted());
  return { exit: exitCode ?? running.process!.signalCode!, stdout, stderr };
}

/** What a quick program prints, for a caller that cannot wait. It is empty if the program is missing or too slow. */
export function commandOutput(file: string, args: readonly string[], timeoutMs: number): string {
  const options = { ...AS_GIVEN, timeout: timeoutMs, nodeOptions: { env: process.env } };
  return attempt(() => xSync(file, args, options).stdout) ?? '';
}
