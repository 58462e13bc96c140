import { existsSync } from 'node:fs';
import { nativeFile } from '@gpu/core/files';
import { GpuError } from '@gpu/hip-native';

/** The library that the driver loads into the program. */
export function injectedLibrary(): string {
  const path = nativeFile(import.meta.url, 'libgpu-inject.so');
  if (existsSync(path)) return path;
  throw new GpuError('no-addon', `The library to inject is missing: ${path}`, {
    remedy: 'Install @gpu/inject again, with its optional dependencies; in a clone, run npm run build.',
  });
}
