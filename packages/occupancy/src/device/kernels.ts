import type { Device, Module, WaitOptions } from '@gpu/hip-native';

const loaded = new WeakMap<Device, Promise<Module>>();

/** This package's kernels, loaded once for each device and disposed with it. */
export function censusModule(device: Device, options: WaitOptions): Promise<Module> {
  let module = loaded.get(device);
  if (!module) {
    module = device.loadKernels(new URL('../kernels/census.hip', import.meta.url), options);
    loaded.set(device, module);
    module.catch(() => loaded.delete(device));
  }
  return module;
}
