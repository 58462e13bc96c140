import { fileURLToPath } from 'node:url';

/** The architecture that emulated devices report. */
export const emulatorArch = 'emu1';

/** Where the shared library for this platform is. The file is missing on a platform that has no prebuild. */
export function libraryPath(): string {
  const path = `../prebuilds/${process.platform}-${process.arch}/libgpu-emulator.so`;
  return fileURLToPath(new URL(path, import.meta.url));
}
