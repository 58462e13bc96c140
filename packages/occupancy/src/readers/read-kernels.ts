import type { KernelInfo, ReadOptions } from './kernel-info.js';

/** Lists the kernels of a binary, a build log or a folder of them, given as a path or as bytes. */
export function readKernels(
  _pathOrBytes: string | Uint8Array | ArrayBuffer,
  _options: ReadOptions = {},
): Promise<KernelInfo[]> {
  return Promise.reject(new Error('readKernels has no readers yet'));
}
