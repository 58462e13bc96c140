/** The platforms for which a release has native code. */
export interface Platform {
  /** As `process.arch` gives it. */
  readonly arch: string;
  /** As `readelf` gives it. */
  readonly machine: string;
  /** The largest pages that its Linux systems run with. Grace has 64 KiB. */
  readonly pageBytes: number;
  /** The folder of `tools/toolchains.sh` that has its compiler, and how the programs' names there begin. */
  readonly toolchain: string;
  readonly triplet: string;
  /** How the name of a kernel's image for the emulator ends. `prebuildKernels` has the same rule. */
  readonly imageEnding: string;
}

/** The one on which a release is built. */
export const HOST: Platform = {
  arch: 'x64',
  machine: 'Advanced Micro Devices X86-64',
  pageBytes: 4096,
  toolchain: 'glibc-2.28',
  triplet: 'x86_64-conda-linux-gnu',
  imageEnding: 'emu1.so',
};

export const PLATFORMS: readonly Platform[] = [
  HOST,
  {
    arch: 'arm64',
    machine: 'AArch64',
    pageBytes: 65536,
    toolchain: 'glibc-2.28-arm64',
    triplet: 'aarch64-conda-linux-gnu',
    imageEnding: 'emu1.arm64.so',
  },
];

/** The package that holds a platform's native libraries. `nativeFile` in `@gpu/core` looks for it by this name. */
export function nativePackageName({ arch }: Platform): string {
  return `@gpu/native-linux-${arch}`;
}

/** Where a package keeps them. */
export function prebuildsOf({ arch }: Platform): string {
  return `prebuilds/linux-${arch}`;
}
