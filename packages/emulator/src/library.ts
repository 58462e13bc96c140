import { nativeFile } from '@gpu/core/files';

/** The architecture that emulated devices report. */
export const emulatorArch = 'emu1';

/** Where the shared library for this platform is. The file is missing on a platform that has no prebuild. */
export function libraryPath(): string {
  return nativeFile(import.meta.url, 'libgpu-emulator.so');
}
