import type { Device } from '@gpu/hip-native';

/** Where `launch` lives for every kernel, so that a test can watch or slow the launches of the code under test. */
export async function kernelPrototype(device: Device) {
  using module = await device.loadKernels(new URL('../kernels/trace.hip', import.meta.url));
  return Object.getPrototypeOf(module.kernel('stamp', ['ptr', 'u32']));
}
