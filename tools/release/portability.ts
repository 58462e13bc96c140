/** What a package's binaries ask of the machine that they are installed on. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { captures, readElfNeeds } from './elf.js';
import { HOST, PLATFORMS, prebuildsOf, type Platform } from './platforms.js';

/** The oldest that the README promises. Driver 535 came with CUDA 12.2, whose PTX is version 8.2. */
export const OLDEST = {
  node: 20,
  glibc: '2.28',
  libstdcxx: '3.4.25',
  driver: '535',
  ptx: '8.2',
  gpu: 'sm_70',
} as const;

const GLIBC_PARTS = /^(libc|libm|libdl|libpthread|librt|ld-linux-[\w-]+)\.so\.\d+$/;

const newer = (a: string, b: string): boolean => a.localeCompare(b, 'en', { numeric: true }) > 0;

/** The libraries beside glibc that a binary may need. */
interface Allowed {
  /** Those that are installed with it, which it may look for relative to itself. */
  readonly carried: readonly string[];
  /** Those that it may take from the machine. */
  readonly system: readonly string[];
}

/** Why a program or a library would not load on the oldest system of a platform. */
export function binaryProblems(path: string, platform: Platform, allowed?: Allowed): string[] {
  const { machine, libraries, versions, searchPaths, pageBytes } = readElfNeeds(path);
  const known = [...(allowed?.carried ?? []), ...(allowed?.system ?? [])];
  const tooNew = (prefix: string, oldest: string): string[] =>
    captures(versions.join('\n'), new RegExp(`^${prefix}_(.+)`, 'gm')).filter((found) =>
      newer(found, oldest),
    );
  return [
    ...(machine === platform.machine ? [] : [`is for ${machine}, not ${platform.machine}`]),
    ...(pageBytes >= platform.pageBytes ? [] : [`does not load with pages of ${platform.pageBytes} bytes`]),
    ...libraries
      .filter((library) => !GLIBC_PARTS.test(library) && !known.includes(library))
      .map((library) => `needs ${library}, which is not part of glibc`),
    ...tooNew('GLIBC', OLDEST.glibc).map((version) => `needs glibc ${version}`),
    ...(allowed?.carried.includes('libstdc++.so.6') ? [] : tooNew('GLIBCXX', OLDEST.libstdcxx)).map(
      (version) => `needs libstdc++ ${version}`,
    ),
    ...searchPaths
      .filter((folder) => !(allowed && folder.startsWith('$ORIGIN')))
      .map((folder) => `looks for libraries in ${folder}`),
  ];
}

const platformOf = (file: string): Platform =>
  PLATFORMS.find((known) => file.startsWith(prebuildsOf(known)) || file.endsWith(known.imageEnding)) ?? HOST;

function ptxProblems(name: string, ptx: string): string[] {
  const [version] = captures(ptx, /^\.version (\S+)/gm);
  const [target] = captures(ptx, /^\.target (\w+)/gm);
  const named = captures(name, /\.compute_(\d+)\.ptx$/g).map((number) => `sm_${number}`)[0];
  return [
    ...(!version || newer(version, OLDEST.ptx)
      ? [`is PTX ${version}, which driver ${OLDEST.driver} refuses`]
      : []),
    ...(target === named ? [] : [`targets ${target}, not ${named}`]),
  ];
}

function missingImages(kernel: string, files: readonly string[]): string[] {
  const start = kernel.replace('kernels/', 'kernels/prebuilt/');
  const forEmulator = PLATFORMS.map(({ imageEnding }) => imageEnding);
  return [`${OLDEST.gpu.replace('sm', 'compute')}.ptx`, 'compute_90.ptx', ...forEmulator]
    .filter((end) => !files.some((file) => file.startsWith(`${start}.`) && file.endsWith(`.${end}`)))
    .map((end) => `has no prebuilt ${end}`);
}

/**
 * Why a built package would not work on the oldest system that we support, or with no compiler.
 *
 * @param buildFolders - Folders of the machine that built it, which no file may name.
 */
export function portabilityProblems(folder: string, buildFolders: readonly string[]): string[] {
  const files = ['dist', 'prebuilds', 'kernels']
    .filter((part) => existsSync(join(folder, part)))
    .flatMap((part) =>
      readdirSync(join(folder, part), { recursive: true, encoding: 'utf8' }).map((file) => join(part, file)),
    )
    .filter((file) => /\.\w+$/.test(file));
  return files.flatMap((file) => {
    const path = join(folder, file);
    const content = readFileSync(path, 'latin1');
    return [
      ...(content.startsWith('\x7fELF') ? binaryProblems(path, platformOf(file)) : []),
      ...(file.endsWith('.ptx') ? ptxProblems(file, content) : []),
      ...(file.endsWith('.hip') ? missingImages(file, files) : []),
      ...buildFolders.filter((built) => content.includes(built)).map((built) => `names ${built}`),
    ].map((problem) => `${file} ${problem}`);
  });
}
