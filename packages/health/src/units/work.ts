/** The kinds of work that a device's units can do. */
import type { Device } from '@gpu/hip-native';
import { unitKernels, type UnitKernels } from '../kernels.js';
import {
  arithmeticDigest,
  BLOCK_THREADS,
  matrixDigest,
  PAIRS,
  sharedDigest,
  STEPS_PER_ROUND,
} from './reference.js';

/** In the order of `Format` in kernels/matrix.h. */
const MATRIX_FORMATS = ['fp16', 'bf16', 'tf32', 'fp32', 'fp64', 'fp8', 'int8'] as const;
const PRODUCTS_PER_STEP = 4;

export interface Work {
  /** For people: `FP32`, `matrix BF16`. */
  readonly name: string;
  readonly kernel: UnitKernels['fp32'];
  readonly sharedBytes?: number;
  /** A block's multiplications and additions in one round, where those are what the work consists of. */
  readonly operationsPerRound?: number;
  readonly usesMatrixUnit?: boolean;
  /** The short run that the host can follow bit for bit, and what it must give. */
  readonly exactRounds: number;
  exactDigest(seed: number): number;
}

export async function kindsOfWork(device: Device): Promise<Work[]> {
  const kernels = await unitKernels(device);
  const { waveSize, limits } = device.info;

  const arithmetic = (['fp32', 'fp64', 'int32'] as const).map((kind): Work => ({
    name: kind.toUpperCase(),
    kernel: kernels[kind],
    ...(kind !== 'int32' && { operationsPerRound: BLOCK_THREADS * STEPS_PER_ROUND * PAIRS * 4 }),
    exactRounds: 1,
    exactDigest: (seed) => arithmeticDigest(kind, seed, 1),
  }));

  const words = Math.floor((limits.sharedPerBlock - kernels.shared.attributes().staticShared) / 16) * 4;
  const shared: Work = {
    name: 'shared memory',
    kernel: kernels.shared,
    sharedBytes: 4 * words,
    exactRounds: 2,
    exactDigest: (seed) => sharedDigest(words, seed, 2),
  };

  using written = await device.alloc(12 * MATRIX_FORMATS.length);
  kernels.matrix_shapes.launch({ grid: 1, block: 1 }, written);
  const shapes = await written.readAs(Uint32Array);
  const matrices = MATRIX_FORMATS.flatMap((format, at): Work[] => {
    const [m = 0, n = 0, k = 0] = shapes.subarray(3 * at);
    if (k === 0) return [];
    return [
      {
        name: `matrix ${format.toUpperCase()}`,
        kernel: kernels[`matrix_${format}`],
        operationsPerRound: (BLOCK_THREADS / waveSize) * STEPS_PER_ROUND * PRODUCTS_PER_STEP * 2 * m * n * k,
        usesMatrixUnit: true,
        exactRounds: 0,
        exactDigest: (seed) => matrixDigest({ m, n, k }, waveSize, seed),
      },
    ];
  });
  return [...arithmetic, shared, ...matrices];
}
