import type { Device, KernelSet } from '@gpu/hip-native';

const WORK = ['ptr', 'ptr', 'bytes:24'] as const;
const UNIT_SIGNATURES = {
  fp32: WORK,
  fp64: WORK,
  int32: WORK,
  shared: WORK,
  matrix_fp16: WORK,
  matrix_bf16: WORK,
  matrix_tf32: WORK,
  matrix_fp32: WORK,
  matrix_fp64: WORK,
  matrix_fp8: WORK,
  matrix_int8: WORK,
  matrix_shapes: ['ptr'],
  longest_pause: ['ptr', 'u64'],
} as const;

const PASS = ['ptr', 'ptr', 'bytes:56'] as const;
const MEMORY_SIGNATURES = { write_pattern: PASS, read_pattern: PASS, replace_pattern: PASS };

export type UnitKernels = KernelSet<typeof UNIT_SIGNATURES>;
export type MemoryKernels = KernelSet<typeof MEMORY_SIGNATURES>;

export function unitKernels(device: Device): Promise<UnitKernels> {
  return device.kernels(new URL('../kernels/units.hip', import.meta.url), UNIT_SIGNATURES);
}

export function memoryKernels(device: Device): Promise<MemoryKernels> {
  return device.kernels(new URL('../kernels/memory.hip', import.meta.url), MEMORY_SIGNATURES);
}
