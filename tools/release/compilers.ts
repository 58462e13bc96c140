/** Compilers whose output runs on glibc 2.28 and on NVIDIA's driver 535. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repository } from '../build/packages.js';
import { toolchainsRoot } from '../testing/toolchains.js';
import { HOST, type Platform } from './platforms.js';
import { run } from './run.js';

/** Installs one of the folders of `tools/toolchains.sh` if it is missing, and gives its path. */
export function installToolchain(name: string): string {
  if (process.platform !== 'linux' || process.arch !== HOST.arch) {
    throw new Error(`A release is built on linux-${HOST.arch}; this is ${process.platform}-${process.arch}.`);
  }
  run(repository, 'bash', ['tools/toolchains.sh', name]);
  return join(toolchainsRoot, name);
}

/** A program of the platform's toolchain, such as `g++` or `strip`. */
export function toolOf({ toolchain, triplet }: Platform, name: string): string {
  return join(installToolchain(toolchain), 'bin', `${triplet}-${name}`);
}

/** The environment in which the packages' build scripts build for a platform. */
export function portableCompilers(platform: Platform): NodeJS.ProcessEnv {
  const compiler = toolOf(platform, 'g++');
  // conda-forge's GCC adds its own folder to every library's search path. Its built-in rules do not.
  const specs = join(toolchainsRoot, platform.toolchain, 'link.specs');
  const builtIn = run(repository, compiler, ['-dumpspecs']);
  writeFileSync(specs, builtIn.slice(builtIn.indexOf('*link_command:')));
  return {
    CXX: `${compiler} -specs=${specs}`,
    CXXFLAGS: '',
    // Each library brings its own C++ runtime and keeps it to itself, so the machine's may be of any age.
    LDFLAGS: '-s -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL,-Bsymbolic,--gc-sections',
    PREBUILD_ARCH: platform.arch,
    PREBUILD_STRIP_BIN: toolOf(platform, 'strip'),
    GPU_SDK_NVRTC_LIBRARY: join(installToolchain('cuda-12.1'), 'lib/libnvrtc.so.12'),
  };
}
