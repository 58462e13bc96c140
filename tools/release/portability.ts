/** What a package's binaries ask of the machine that they are installed on. */
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The oldest that the README promises. Driver 535 came with CUDA 12.2, whose PTX is version 8.2. */
export const OLDEST = { glibc: '2.28', driver: '535', ptx: '8.2', gpu: 'sm_70' } as const;

const GLIBC_PARTS = /^(libc|libm|libdl|libpthread|librt|ld-linux-x86-64)\.so\.\d+$/;

const newer = (a: string, b: string): boolean => a.localeCompare(b, 'en', { numeric: true }) > 0;

const captures = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, part]) => part!);

function binaryProblems(path: string): string[] {
  const listing = execFileSync('readelf', ['--wide', '--dynamic', '--version-info', path], {
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C' },
  });
  return [
    ...captures(listing, /\(NEEDED\).*\[(.+)\]/g)
      .filter((library) => !GLIBC_PARTS.test(library))
      .map((library) => `needs ${library}, which is not part of glibc`),
    ...captures(listing, /Name: GLIBC_(\S+)/g)
      .filter((version) => newer(version, OLDEST.glibc))
      .map((version) => `needs glibc ${version}`),
    ...captures(listing, /\((?:RPATH|RUNPATH)\).*\[(.*)\]/g).map(
      (folder) => `looks for libraries in ${folder}`,
    ),
  ];
}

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
  return [`${OLDEST.gpu.replace('sm', 'compute')}.ptx`, 'compute_90.ptx', 'emu1.so']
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
      ...(content.startsWith('\x7fELF') ? binaryProblems(path) : []),
      ...(file.endsWith('.ptx') ? ptxProblems(file, content) : []),
      ...(file.endsWith('.hip') ? missingImages(file, files) : []),
      ...buildFolders.filter((built) => content.includes(built)).map((built) => `names ${built}`),
    ].map((problem) => `${file} ${problem}`);
  });
}
