import type { Device, Kernel, WaitOptions } from '@gpu/hip-native';

const HOLD = ['ptr', 'ptr', 'u32', 'u64', 'ptr', 'u32'] as const;
const VISIT = ['ptr', 'u64', 'u32'] as const;

export interface Kernels {
  readonly idle: Kernel<typeof HOLD>;
  readonly memory: Kernel<typeof HOLD>;
  readonly visit: Kernel<typeof VISIT>;
}

/** The path is relative to `dist`. */
export const kernelFile: URL = new URL('../kernels/hold.hip', import.meta.url);

const SIGNATURES = { hold_idle: HOLD, hold_memory: HOLD, cotenant_visit: VISIT };

/** A kernel is configured only once, so that the driver is never asked to change one that is running. */
const configured = new WeakSet<object>();

/** This package's kernels. All are looked up at once, since none can be looked up beside a hold. */
export async function kernelsOf(device: Device, options: WaitOptions): Promise<Kernels> {
  const {
    hold_idle: idle,
    hold_memory: memory,
    cotenant_visit: visit,
  } = await device.kernels(kernelFile, SIGNATURES, options);
  for (const kernel of [idle, memory]) {
    // NVIDIA would otherwise size a unit's shared memory for the hold alone, even where it is meant to be shared.
    if (!configured.has(kernel)) configured.add(kernel.configure({ carveout: 100 }));
  }
  return { idle, memory, visit };
}
