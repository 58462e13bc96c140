import type { Device, KernelSet, WaitOptions } from '@gpu/hip-native';

const TRACE_SIGNATURES = {
  gate: ['ptr', 'u32', 'u64', 'ptr'],
  timed_blocks: ['ptr', 'ptr', 'u64', 'u32', 'f32'],
  delay: ['ptr', 'ptr', 'ptr', 'ptr', 'u32', 'u64', 'u32', 'f32'],
  stamp: ['ptr', 'u32'],
} as const;

const GRID_SIGNATURES = {
  barrier_loop: ['ptr', 'u64', 'u32'],
  getters: ['ptr'],
  ticket_rounds: ['ptr', 'ptr', 'u64', 'u32'],
} as const;

export type TraceKernels = KernelSet<typeof TRACE_SIGNATURES>;
export type GridKernels = KernelSet<typeof GRID_SIGNATURES>;

export function traceKernels(device: Device, options: WaitOptions): Promise<TraceKernels> {
  return device.kernels(new URL('../kernels/trace.hip', import.meta.url), TRACE_SIGNATURES, options);
}

export function gridKernels(device: Device, options: WaitOptions): Promise<GridKernels> {
  return device.kernels(new URL('../kernels/grid.hip', import.meta.url), GRID_SIGNATURES, options);
}
