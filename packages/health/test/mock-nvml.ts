import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { toolchain } from '../../../tools/testing/toolchains.js';

export const nvmlHeaders = toolchain('nvml-13-headers', 'include');

/** The one address at which the mock has a GPU. */
export const NVML_ADDRESS = '0000:C3:00.0';

/** Builds mock-nvml.cc, which says how a test chooses its answers. */
export function buildMockNvml(folder: string, ...flags: string[]): string {
  const path = join(folder, `libmock-nvml${flags.join('')}.so`);
  const source = fileURLToPath(new URL('mock-nvml.cc', import.meta.url));
  execFileSync('c++', [source, `-I${nvmlHeaders}`, '-shared', '-fPIC', '-w', ...flags, '-o', path]);
  return path;
}
