import type { CheckContext } from '@gpu/check';
import { distinct, groupBy } from '@gpu/core';
import { type LaunchConfig, safeKernelMs } from '@gpu/hip-native';
import { type CountingKernel, type CountOptions, type Residency, countBlocks } from '../device/residency.js';

/** One count of what the device holds, as plain data. */
export interface Tally {
  /** Blocks, or whole clusters, with every pool full. */
  count: number;
  /** How many of them one plain launch placed. That is fewer where a small pool held back the larger ones. */
  inOneLaunch: number;
  /** Units that held a block, and the fewest and the most blocks on one of them. */
  units: number;
  fewest: number;
  most: number;
  /** Whether the count stood still or ran out of time. */
  disturbed: boolean;
}

/** A launch with more blocks than the device holds. */
type Overfill = LaunchConfig & { grid: number; cluster?: number };

/** The options of a count, and the device's pools. A device that is one pool may leave them out. */
export type TallyOptions = CountOptions & { readonly pools?: number[][] | undefined };

/** A count can only be too low, so one that is not as expected is taken again with these multiples of the quiet time. */
const QUIET_FACTORS = [1, 4, 16];

/** The unit of each block whose whole cluster was resident. */
function residentUnits({ unitOfBlock }: Residency, clusterSize: number): number[] {
  return unitOfBlock.filter((_unit, block) => {
    const first = block - (block % clusterSize);
    return !unitOfBlock.slice(first, first + clusterSize).includes(-1);
  });
}

/**
 * Where blocks are dealt in turn, a launch stops when the smallest pools are full. So there is one launch for each size
 * of pool, in which blocks leave the smaller pools at once. Each pool is counted in the launch that filled it most,
 * which gives the same total on a device that does not deal in turn.
 */
export async function takeTally(
  counter: (launch: Overfill, passing: number[]) => Promise<Residency>,
  launch: Overfill,
  pools: number[][] = [],
): Promise<Tally> {
  const clusterSize = launch.cluster ?? 1;
  const sizes = distinct(pools.map((pool) => pool.length));
  // Every pool is dealt as many blocks as the largest needs.
  const surplus = sizes.length > 1 ? (pools.length * sizes.at(-1)!) / pools.flat().length : 1;
  const grid = Math.ceil((launch.grid / clusterSize) * surplus) * clusterSize;
  const counts: Residency[] = [];
  for (const size of [0, ...sizes.slice(1)]) {
    counts.push(await counter({ ...launch, grid }, pools.filter((pool) => pool.length < size).flat()));
  }

  const poolOf = new Map(pools.flatMap((pool, index) => pool.map((unit) => [unit, index] as const)));
  const launches = counts.map((count) => residentUnits(count, clusterSize));
  const fullest = new Map<number | undefined, number[]>();
  for (const [pool, inPool] of launches.flatMap((units) => [...groupBy(units, (unit) => poolOf.get(unit))])) {
    if (inPool.length > (fullest.get(pool)?.length ?? 0)) fullest.set(pool, inPool);
  }
  const resident = [...fullest.values()].flat();
  const blocksOnUnits = [...groupBy(resident, (unit) => unit).values()].map((blocks) => blocks.length);
  const most = Math.max(0, ...blocksOnUnits);
  return {
    count: Math.floor(resident.length / clusterSize),
    inOneLaunch: launches[0]!.length / clusterSize,
    units: blocksOnUnits.length,
    fewest: Math.min(most, ...blocksOnUnits),
    most,
    disturbed: counts.some(({ timedOut, interrupted }) => timedOut || interrupted),
  };
}

/** A very slow device gets a later deadline. The quiet time stays, since waiting is work for such a device. */
export function countOptionsOf({ info, scale, timeoutMs }: CheckContext): CountOptions {
  return { deadlineMs: Math.min(2000 / scale, 60_000, safeKernelMs(info)), timeoutMs };
}

export function bestCount(taken: Tally[]): number {
  return Math.max(0, ...taken.map(({ count }) => count));
}

/** Counts up to three times, and stops once the best count equals the runtime's answer, or a higher one of the model's. */
export async function takeTallies(
  kernel: CountingKernel,
  launch: Overfill,
  { runtime, model = runtime }: { runtime: number; model?: number },
  options: TallyOptions,
): Promise<Tally[]> {
  const taken: Tally[] = [];
  for (const factor of QUIET_FACTORS) {
    const slower = { ...options, quietMs: (options.quietMs ?? 1) * factor };
    taken.push(
      await takeTally((one, passing) => countBlocks(kernel, one, slower, passing), launch, options.pools),
    );
    if ([runtime, Math.max(runtime, model)].includes(bestCount(taken))) break;
  }
  return taken;
}
