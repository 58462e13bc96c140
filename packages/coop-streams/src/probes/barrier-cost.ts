import { invalid, requireInteger, summarize, type Summary } from '@gpu/core';
import { Disposables, msOf, type Device, type Stream, type WaitOptions } from '@gpu/hip-native';
import { cooperativeUnits, pooledTopology } from '@gpu/occupancy/device';
import { BARRIER_LOOP_BYTES, launchBarrierLoop, notResident, readBarrierLoop } from '../grid/barrier-loop.js';
import { cooperativeGrid } from '../grid/capacity.js';
import { gridKernels, traceKernels } from '../kernels.js';
import { Disturbed, LATE_HOST, otherWork, type Disturbance } from '../trace/disturbance.js';
import { Gate, OPENING_BYTES } from '../trace/gate.js';

/** What {@link barrierCost} tries. */
export interface BarrierOptions extends WaitOptions {
  /** In threads. The default is 256. */
  readonly blockSize?: number;
  /** In blocks. The default runs from one block to the largest safe grid. */
  readonly grids?: readonly number[];
  /** The barriers, or launches, in a row that are timed together. The default is 200, and the most is 500. */
  readonly rounds?: number;
  /**
   * Samples of each time, each on a stream of its own. The default is 64. NVIDIA keeps a barrier's counter with
   * the stream, and its distance from the units changes the cost far more than noise does.
   */
  readonly repeats?: number;
}

/** A time in microseconds: the median of its samples, and their robust standard deviation. */
export interface Cost extends Summary {
  samples: number[];
}

/** The two ways for all blocks of one grid size to meet, in microseconds on the device's clock. */
export interface BarrierPoint {
  blocks: number;
  barrierUs: Cost;
  /** From one empty kernel's start to the next one's, with both queued beforehand. */
  relaunchUs: Cost;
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
const MAX_REPEATS = 1000;

function defaultGrids(units: number, capacity: number): number[] {
  const grids = [1, Math.ceil(units / 4), Math.ceil(units / 2)];
  for (const perUnit of [1, 2, 3, 4, 6, 8, 12, 16, 24]) grids.push(perUnit * units);
  return [...new Set([...grids.filter((blocks) => blocks < capacity), capacity])];
}

/** Times the grid barrier against grid size, beside ending the kernel and launching the next. */
export async function barrierCost(device: Device, options: BarrierOptions = {}): Promise<BarrierCurve> {
  const { disturbance, ...curve } = await measureBarrier(device, options);
  return { ...curve, ...(disturbance && { disturbance: disturbance.text }) };
}

export async function measureBarrier(
  device: Device,
  options: BarrierOptions,
): Promise<Omit<BarrierCurve, 'disturbance'> & { disturbance?: Disturbance }> {
  const { blockSize = 256 } = options;
  const rounds = requireInteger('rounds', options.rounds ?? 200, 1, MAX_ROUNDS);
  const repeats = requireInteger('repeats', options.repeats ?? 64, 1, MAX_REPEATS);
  const [kernels, tracing] = [await gridKernels(device, options), await traceKernels(device, options)];
  await pooledTopology(device, options);
  const capacity = cooperativeGrid(kernels.barrier_loop, { blockSize });
  const grids = options.grids ?? defaultGrids(cooperativeUnits(device), capacity);
  if (!Array.isArray(grids)) throw invalid('grids', 'a list of block counts', grids);
  grids.forEach((blocks, at) => requireInteger(`grids[${at}]`, blocks, 1, capacity));

  using state = await device.alloc(BARRIER_LOOP_BYTES, options);
  using opening = await device.alloc(OPENING_BYTES + 8 * (rounds + 1), options);
  using gate = await Gate.create(device, tracing, options);
  const stamps = opening.slice(OPENING_BYTES);

  const barrierUs = async (grid: number, stream: Stream): Promise<number> => {
    launchBarrierLoop(kernels, state, { grid, block: blockSize, stream }, rounds);
    const { resident, ms } = await readBarrierLoop(state, { ...options, stream });
    if (resident < grid) throw new Disturbed(otherWork(notResident(resident, grid)));
    return (1000 * ms) / rounds;
  };
  const relaunchUs = async (grid: number, stream: Stream): Promise<number> => {
    {
      using _closed = gate.close(opening, [stream]);
      for (let at = 0; at <= rounds; at++)
        tracing.stamp.launch({ grid, block: blockSize, stream }, stamps, at);
    }
    const [, forced, ...times] = await opening.readAs(BigUint64Array, { ...options, stream });
    if (forced) throw new Disturbed(LATE_HOST);
    return (1000 * msOf(device, times.at(-1)! - times[0]!)) / rounds;
  };

  using owned = new Disposables();
  const streams = Array.from({ length: repeats }, () => owned.use(device.createStream()));
  const costOf = async (time: typeof barrierUs, grid: number): Promise<Cost> => {
    const samples: number[] = [];
    for (const stream of streams) samples.push(await time(grid, stream));
    return { ...summarize(samples), samples };
  };
  const points: BarrierPoint[] = [];
  try {
    // A kernel's first launch may wait for the whole device, and so for a closed gate.
    tracing.stamp.launch({ grid: 1, block: 1 }, stamps, 0);
    await device.stream.synchronize(options);
    for (const blocks of grids as readonly number[]) {
      points.push({
        blocks,
        barrierUs: await costOf(barrierUs, blocks),
        relaunchUs: await costOf(relaunchUs, blocks),
      });
    }
    return { blockSize, points };
  } catch (error) {
    if (error instanceof Disturbed) return { blockSize, points, disturbance: error.disturbance };
    throw error;
  }
}
