import type { Survey } from '../src/plan/survey.js';

export const [MiB, GiB] = [2 ** 20, 2 ** 30];

/** An idle 80 GiB NVIDIA card in a host with 100 GiB available, but for the changes. */
export function machine({ info = {}, capabilities = {}, ...rest } = {}): Survey {
  return {
    info: {
      index: 0,
      backend: 'cuda',
      vendor: 'nvidia',
      emulated: false,
      name: 'Card',
      arch: 'sm_90',
      target: 'sm_90',
      units: 132,
      memoryBytes: 80 * GiB,
      ...info,
      capabilities: {
        integrated: false,
        mappedMemory: true,
        managedMemory: true,
        managedForbidden: false,
        concurrentManagedAccess: true,
        ...capabilities,
      },
    },
    freeDeviceBytes: 79.5 * GiB,
    context: { deviceBytes: 512 * MiB, hostBytes: 200 * MiB },
    host: { bytes: 100 * GiB, source: 'MemAvailable' },
    wsl: false,
    ...rest,
  } as Survey;
}

export function amd(target: string) {
  return { info: { backend: 'hip', vendor: 'amd', arch: target.split(':')[0], target } };
}
