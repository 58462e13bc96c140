import type { Device, WaitOptions } from '@gpu/hip-native';
import { invalid, repeatUntilQuiet, requireInteger, type Repeats } from '@gpu/report';
import { BARRIER_LOOP_BYTES, launchBarrierLoop, readBarrierLoop } from '../grid/barrier-loop.js';
import { cooperativeGrid } from '../grid/capacity.js';
import { gridKernels, traceKernels } from '../kernels.js';
import { Disturbed, LATE_HOST } from '../trace/disturbance.js';
import { Gate, OPENING_BYTES } from '../trace/gate.js';
import type { RepeatSettings } from '../verdict/measure.js';

/** What {@link barrierCost} tries. */
export interface BarrierOptions extends RepeatSettings {
  /** In threads. The default is 256. */
  readonly blockSize?: number;
  /** In blocks. The default runs from one block to the largest safe grid. */
  readonly grids?: readonly number[];
  /** The barriers, or launches, in a row that are timed together. The default is 200, and the most is 500. */
  readonly rounds?: number;
}

/** The two ways for all blocks of one grid size to meet, in microseconds on the device's clock. */
export interface BarrierPoint {
  blocks: number;
  barrierUs: Repeats;
  /** From one empty kernel's start to the next one's, with both queued beforehand. */
  relaunchUs: Repeats;
}

/** The outcome of {@link barrierCost}. */
export interface BarrierCurve {
  blockSize: number;
  points: BarrierPoint[];
  /** Why the points stop short, if they do. */
  disturbance?: string;
}

/** A launch blocks the host once about a thousand are queued, and these wait behind a gate. */
const MAX_ROUNDS = 500;
const BUDGET_MS = 300;

function defaultGrids(units: number, capacity: number): number[] {
  const grids = [1, Math.ceil(units / 4), Math.ceil(units / 2)];
  for (const perUnit of [1, 2, 3, 4, 6, 8, 12, 16, 24]) grids.push(perUnit * units);
  return [...new Set([...grids.filter((blocks) => blocks < capacity), capacity])];
}

/** Times the grid barrier against grid size, beside ending the kernel and launching the next. */
export async function barrierCost(device: Device, options: BarrierOptions = {}): Promise<BarrierCurve> {
  const wait: WaitOptions = { timeoutMs: options.timeoutMs, signal: options.signal };
  const { blockSize = 256 } = options;
  const rounds = requireInteger('rounds', options.rounds ?? 200, 1, MAX_ROUNDS);
  const [kernels, tracing] = [await gridKernels(device, wait), await traceKernels(device, wait)];
  const capacity = cooperativeGrid(kernels.barrier_loop, { blockSize });
  const grids = options.grids ?? defaultGrids(device.info.units, capacity);
  if (!Array.isArray(grids)) throw invalid('grids', 'a list of block counts', grids);
  grids.forEach((blocks, at) => requireInteger(`grids[${at}]`, blocks, 1, capacity));

  using state = await device.alloc(BARRIER_LOOP_BYTES, wait);
  using opening = await device.alloc(OPENING_BYTES + 8 * (rounds + 1), wait);
  using gate = await Gate.create(device, tracing, wait);
  const stamps = opening.slice(OPENING_BYTES);

  const barrierUs = async (grid: number): Promise<number> => {
    launchBarrierLoop(kernels, state, { grid, block: blockSize }, rounds);
    const { resident, ms } = await readBarrierLoop(state, wait);
    if (resident < grid) throw new Disturbed(`only ${resident} of ${grid} blocks were resident at once`);
    return (1000 * ms) / rounds;
  };
  const relaunchUs = async (grid: number): Promise<number> => {
    {
      using _closed = gate.close(opening, []);
      for (let at = 0; at <= rounds; at++) tracing.stamp.launch({ grid, block: blockSize }, stamps, at);
    }
    const [, forced, ...times] = await opening.readAs(BigUint64Array, wait);
    if (forced) throw new Disturbed(LATE_HOST);
    return (1e6 * Number(times.at(-1)! - times[0]!)) / device.info.clockHz / rounds;
  };

  // A kernel's first launch may wait for the whole device, and so for a closed gate.
  tracing.stamp.launch({ grid: 1, block: 1 }, stamps, 0);
  const repeats = { minRepeats: options.repeats, budgetMs: BUDGET_MS };
  const points: BarrierPoint[] = [];
  try {
    for (const blocks of grids as readonly number[]) {
      points.push({
        blocks,
        barrierUs: await repeatUntilQuiet(() => barrierUs(blocks), repeats),
        relaunchUs: await repeatUntilQuiet(() => relaunchUs(blocks), repeats),
      });
    }
  } catch (error) {
    if (error instanceof Disturbed) return { blockSize, points, disturbance: error.message };
    throw error;
  }
  return { blockSize, points };
}
