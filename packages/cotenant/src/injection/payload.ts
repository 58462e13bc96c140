import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { compile, GpuError } from '@gpu/hip-native';
import { kernelFile } from '../hold/kernels.js';

/** The library that the driver loads into the program. */
export function injectedLibrary(): string {
  const path = fileURLToPath(
    new URL(`../prebuilds/linux-${process.arch}/libgpu-cotenant.so`, import.meta.url),
  );
  if (existsSync(path)) return path;
  throw new GpuError('no-addon', `The library to inject is missing: ${path}`, {
    remedy: 'Install @gpu/cotenant again; in a clone, run npm run build.',
  });
}

/** The hold's kernel, as the PTX that the most GPUs take. A build with no CUDA compiler has none ready. */
export async function holdPtx(signal?: AbortSignal): Promise<Uint8Array> {
  const prebuilt = new URL('./prebuilt/', kernelFile);
  const capabilityOf = (file: string): number => Number(/^hold\..*\.compute_(\d+)\.ptx$/.exec(file)?.[1]);
  const files = (await readdir(prebuilt).catch(() => [])).filter((file) => capabilityOf(file) > 0);
  const [name] = files.sort((a, b) => capabilityOf(a) - capabilityOf(b));
  if (name) return readFile(new URL(name, prebuilt));
  const includeDirs = [fileURLToPath(new URL('.', kernelFile))];
  return compile(await readFile(kernelFile, 'utf8'), 'compute_75', { includeDirs, signal });
}
