import type { Device, Kernel, Module, Signature, WaitOptions } from '@gpu/hip-native';

type Kernels<T extends Record<string, Signature>> = { readonly [Name in keyof T]: Kernel<T[Name]> };

/** Gives a file's kernels, which are loaded once for each device and disposed with it. */
function loader<const T extends Record<string, Signature>>(
  file: string,
  signatures: T,
): (device: Device, options: WaitOptions) => Promise<Kernels<T>> {
  const loaded = new WeakMap<Device, Kernels<T>>();
  const lookUp = (module: Module): Kernels<T> =>
    Object.fromEntries(
      Object.entries(signatures).map(([name, signature]) => [name, module.kernel(name, signature)]),
    ) as Kernels<T>;
  return async (device, { timeoutMs, signal }) => {
    if (!loaded.has(device)) {
      const url = new URL(`../kernels/${file}`, import.meta.url);
      loaded.set(device, lookUp(await device.loadKernels(url, { timeoutMs, signal })));
    }
    return loaded.get(device)!;
  };
}

export const traceKernels = loader('trace.hip', {
  gate: ['ptr', 'u32', 'u64', 'ptr'],
  timed_blocks: ['ptr', 'ptr', 'u64', 'u32', 'f32'],
  delay: ['ptr', 'ptr', 'ptr', 'ptr', 'u32', 'u64', 'u32', 'f32'],
  stamp: ['ptr', 'u32'],
});
export type TraceKernels = Awaited<ReturnType<typeof traceKernels>>;

export const gridKernels = loader('grid.hip', {
  barrier_loop: ['ptr', 'u64', 'u32'],
  getters: ['ptr'],
  ticket_rounds: ['ptr', 'ptr', 'u64', 'u32'],
});
export type GridKernels = Awaited<ReturnType<typeof gridKernels>>;
