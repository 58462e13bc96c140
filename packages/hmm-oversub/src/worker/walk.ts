import { RUN_BYTES, type Access } from '../workload.js';

/** An order in which to visit every byte once. `permuted` in the kernels' source follows it. */
export interface Walk {
  readonly access: Access;
  /** In bytes. It may be more than the memory has, since some steps of a permutation fall beyond that. */
  readonly length: number;
  /** The share of its steps that touch memory. */
  readonly density: number;
  /** The last four members of the kernels' `Walk`. */
  readonly words: readonly [order: number, runs: number, a: number, b: number];
}

export function sequentialWalk(bytes: number): Walk {
  return { access: 'sequential', length: bytes, density: 1, words: [0, 0, 0, 0] };
}

export function walkOf(access: Access, bytes: number, strideBytes: number): Walk {
  if (access === 'sequential') return sequentialWalk(bytes);
  const runs = bytes / RUN_BYTES;
  const over = (steps: number, words: Walk['words']): Walk => ({
    access,
    length: steps * RUN_BYTES,
    density: runs / steps,
    words,
  });
  if (access === 'strided') {
    const stride = Math.min(runs, strideBytes / RUN_BYTES);
    const rows = Math.ceil(runs / stride);
    return over(rows * stride, [1, runs, rows, stride]);
  }
  const bits = 32 - Math.clz32(runs - 1);
  return over(2 ** bits, [2, runs, 2 ** bits - 1, Math.ceil(bits / 2)]);
}
