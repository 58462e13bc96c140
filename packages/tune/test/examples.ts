import { readFileSync } from 'node:fs';

export const exampleSource = (name: string) =>
  readFileSync(new URL(`../examples/${name}`, import.meta.url), 'utf8');

/** The instances of the example kernels that are run and compiled. */
export const MATMULS = [
  { type: 'f16', name: 'matmul<gpu::half, 16, 1>', tile: 16, each: 1 },
  { type: 'f16', name: 'matmul<gpu::half, 64, 4>', tile: 64, each: 4 },
  { type: 'bf16', name: 'matmul<gpu::bfloat16, 32, 2>', tile: 32, each: 2 },
  { type: 'f32', name: 'matmul<float, 32, 4>', tile: 32, each: 4 },
] as const;
export const REDUCTIONS = [
  { type: 'f16', name: 'reduce<gpu::half, 1>', items: 1 },
  { type: 'f16', name: 'reduce<gpu::half, 8>', items: 8 },
  { type: 'bf16', name: 'reduce<gpu::bfloat16, 3>', items: 3 },
  { type: 'f32', name: 'reduce<float, 4>', items: 4 },
] as const;
