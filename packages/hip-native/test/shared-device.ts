import { openDevice, waitUntil } from '@gpu/hip-native';
import { afterAll } from 'vitest';

export const kernelFile = new URL('kernels.hip', import.meta.url);

/** One device for a test file, with the test kernels on it. */
export async function sharedDevice() {
  const device = await openDevice();
  afterAll(() => device.dispose());
  const module = await device.loadKernels(kernelFile);
  const ticks = (ms: number) => Math.round((device.info.clockHz * ms) / 1000);
  const awaitHost = module.kernel('await_host', ['ptr', 'u64']);

  /** Occupies a stream until it is opened, so that what follows is surely still queued. */
  async function gate(stream = device.stream) {
    const memory = await device.alloc(12, { kind: 'mapped' });
    const flags = memory.view(Uint32Array).fill(0);
    awaitHost.launch({ grid: 1, block: 1, stream }, memory, ticks(20_000));
    await waitUntil('the gate', () => Atomics.load(flags, 0) === 1);
    const open = () => void Atomics.store(flags, 1, 1);
    return { open, wasOpened: () => Atomics.load(flags, 2) === 1, [Symbol.dispose]: open };
  }

  return { device, module, ticks, gate, scale: module.kernel('scale', ['ptr', 'f32', 'i32']) };
}

/** The error that an action throws or rejects with. */
export async function failure(action: () => unknown) {
  try {
    await action();
  } catch (error) {
    return error as import('@gpu/hip-native').GpuError;
  }
  throw new Error('It did not fail.');
}
