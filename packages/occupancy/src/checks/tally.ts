import type { CheckContext } from '@gpu/check';
import type { LaunchConfig } from '@gpu/hip-native';
import { type CensusKernel, type CountOptions, type Residency, takeCensus } from '../device/census.js';

/** One count of what was resident at once, as plain data. */
export interface Tally {
  /** Blocks, or whole clusters, on the device. */
  count: number;
  /** Units that held a block, and the fewest and the most blocks on one of them. */
  units: number;
  fewest: number;
  most: number;
  /** Whether the count stood still or ran out of time. */
  disturbed: boolean;
}

/** A count can only be too low, so one that is not as expected is taken again with more patience. */
const PATIENCE = [1, 4, 16];

function tallyOf({ unitOfBlock, timedOut, interrupted }: Residency, clusterSize: number): Tally {
  const blocksOn = new Map<number, number>();
  let count = 0;
  for (let first = 0; first < unitOfBlock.length; first += clusterSize) {
    const units = unitOfBlock.slice(first, first + clusterSize);
    if (units.includes(-1)) continue;
    count++;
    for (const unit of units) blocksOn.set(unit, (blocksOn.get(unit) ?? 0) + 1);
  }
  const most = Math.max(0, ...blocksOn.values());
  const fewest = Math.min(most, ...blocksOn.values());
  return { count, units: blocksOn.size, fewest, most, disturbed: timedOut || interrupted };
}

/** A very slow device gets a later deadline. The quiet time stays, since waiting is work for such a device. */
export function patienceOn({ scale, timeoutMs }: CheckContext): CountOptions {
  return { deadlineMs: Math.min(2000 / scale, 60_000), timeoutMs };
}

export function best(taken: Tally[]): number {
  return Math.max(0, ...taken.map(({ count }) => count));
}

/** Counts up to three times, and stops once the best count equals the runtime's answer, or a higher one of the model's. */
export async function tallies(
  kernel: CensusKernel,
  launch: LaunchConfig & { cluster?: number },
  { runtime, model = runtime }: { runtime: number; model?: number },
  options: CountOptions,
): Promise<Tally[]> {
  const taken: Tally[] = [];
  for (const patience of PATIENCE) {
    const quietMs = (options.quietMs ?? 1) * patience;
    taken.push(tallyOf(await takeCensus(kernel, launch, { ...options, quietMs }), launch.cluster ?? 1));
    if (best(taken) === runtime || best(taken) === Math.max(runtime, model)) break;
  }
  return taken;
}
