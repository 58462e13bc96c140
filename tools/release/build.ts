/** Builds a release's tarballs in a copy of the source, so that nothing of a developer's own build gets in. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { toolchainsRoot } from '../testing/toolchains.js';
import { describeEntries, writeDeclarations } from './declarations.js';
import { publishedManifest } from './manifest.js';
import { carryManual } from './manual.js';
import { readPackages, repository, setVersion, writeManifest, type Package } from '../build/packages.js';
import { portabilityProblems } from './portability.js';

export interface Tarball {
  readonly name: string;
  readonly path: string;
}

function run(cwd: string, command: string, args: string[], env?: NodeJS.ProcessEnv): string {
  return execFileSync(command, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

/** Compilers whose output runs on glibc 2.28 and on NVIDIA's driver 535. */
function portableCompilers(): NodeJS.ProcessEnv {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new Error(`A release is built on linux-x64; this is ${process.platform}-${process.arch}.`);
  }
  run(repository, 'bash', ['tools/toolchains.sh', 'cuda-12.1', 'glibc-2.28']);
  const compiler = join(toolchainsRoot, 'glibc-2.28/bin/x86_64-conda-linux-gnu-g++');
  // conda-forge's GCC adds its own folder to every library's search path. Its built-in rules do not.
  const specs = join(toolchainsRoot, 'glibc-2.28/link.specs');
  const builtIn = run(repository, compiler, ['-dumpspecs']);
  writeFileSync(specs, builtIn.slice(builtIn.indexOf('*link_command:')));
  return {
    CXX: `${compiler} -specs=${specs}`,
    CXXFLAGS: '',
    // Each library brings its own C++ runtime and keeps it to itself, so the machine's may be of any age.
    LDFLAGS: '-s -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL,-Bsymbolic,--gc-sections',
    GPU_SDK_NVRTC_LIBRARY: join(toolchainsRoot, 'cuda-12.1/lib/libnvrtc.so.12'),
  };
}

function pack(stage: string, item: Package, usesNodeTypes: boolean): Tarball {
  const { folder, manifest } = item;
  const problems = [
    ...portabilityProblems(folder, [stage, repository, toolchainsRoot, join(homedir(), '.cache')]),
    ...['README.md', ...manifest.files]
      .filter((file) => !existsSync(join(folder, file)))
      .map((file) => `${file} is missing`),
  ];
  if (problems.length > 0)
    throw new Error(`${manifest.name} is not fit to release:\n  ${problems.join('\n  ')}`);
  copyFileSync(join(stage, 'LICENSE'), join(folder, 'LICENSE'));
  writeManifest(folder, publishedManifest(item, { files: carryManual(stage, folder), usesNodeTypes }));
  const path = join(stage, `${manifest.name.slice(1).replace('/', '-')}-${manifest.version}.tgz`);
  run(folder, 'pnpm', ['pack', '--out', path]);
  return { name: manifest.name, path };
}

/** @returns The tarballs, each after those that it depends on. They lie in `stage`, an empty folder. */
export function buildRelease(stage: string, version: string): Tarball[] {
  const compilers = portableCompilers();
  run(repository, 'bash', ['tools/release/copy-source.sh', stage]);
  setVersion(stage, version);
  run(stage, 'bash', ['tools/workspace.sh'], { ...compilers, XDG_CACHE_HOME: join(stage, '.tools/cache') });
  const entries = describeEntries(stage);
  entries.forEach(writeDeclarations);
  return readPackages(stage).map((item) =>
    pack(
      stage,
      item,
      entries.some(({ folder, usesNodeTypes }) => folder === item.folder && usesNodeTypes),
    ),
  );
}
