import type { Device, Kernel, WaitOptions } from '@gpu/hip-native';

const HOLD = ['ptr', 'ptr', 'u32', 'u64', 'ptr', 'u32'] as const;
const VISIT = ['ptr', 'u64', 'u32'] as const;

export interface Kernels {
  readonly idle: Kernel<typeof HOLD>;
  readonly memory: Kernel<typeof HOLD>;
  readonly visit: Kernel<typeof VISIT>;
}

/** It is found from `dist`. */
export const kernelFile = (): URL => new URL('../kernels/hold.hip', import.meta.url);

async function load(device: Device, options: WaitOptions): Promise<Kernels> {
  const module = await device.loadKernels(kernelFile(), options);
  // NVIDIA would otherwise size a unit's shared memory for the hold alone, even where it is meant to be shared.
  const settings = { carveout: 100 };
  return {
    idle: module.kernel('hold_idle', HOLD).configure(settings),
    memory: module.kernel('hold_memory', HOLD).configure(settings),
    visit: module.kernel('visit', VISIT),
  };
}

const loaded = new WeakMap<Device, Promise<Kernels>>();

/** This package's kernels. All are looked up at once, since none can be beside a hold. */
export function kernelsOf(device: Device, options: WaitOptions): Promise<Kernels> {
  let kernels = loaded.get(device);
  if (!kernels) {
    loaded.set(device, (kernels = load(device, options)));
    kernels.catch(() => loaded.delete(device));
  }
  return kernels;
}
