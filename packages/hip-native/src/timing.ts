/** Times queued work on the device's clock. */
import { repeatUntilQuiet, roundDown, type RepeatOptions } from '@gpu/core';
import type { Device } from './device.js';
import { Disposables } from './disposables.js';
import { ticksOf } from './kernel-time.js';
import type { OnStream } from './memory.js';
import type { Stream } from './stream.js';
import { unknownOptionsCheck } from './unknown-options.js';
import { invalid, requireInteger, requireNumber, requireOneOf } from './validate.js';
import { waitLimits, type WaitOptions } from './wait.js';

/** How work is timed. `timeoutMs` applies to each run of it. */
export interface TimingOptions extends OnStream, WaitOptions {
  /** Runs the work untimed for this long first, and at least once unless this is 0. The default is 25. */
  readonly warmUpMs?: number;
  /** Empties the device's caches before each run, so that the work finds its data in memory. */
  readonly flushCache?: boolean;
  /** Queues what must come before each run and is not timed, such as restoring data that the work changes. */
  readonly prepare?: (stream: Stream) => void;
  /**
   * Keeps the stream waiting until all of a run is queued, so that the time has no wait for the host in it. The
   * default is `true`. With `false`, no kernel of ours is loaded for it.
   */
  readonly queueAhead?: boolean;
  /** The default is 10. */
  readonly minRepeats?: number;
  /** The default is 200. */
  readonly maxRepeats?: number;
  /** The spread that counts as quiet, as a fraction of the median. The default is 0.02. */
  readonly relativeSpread?: number;
  /** After `minRepeats`, no run starts once this much time has passed. The default is 1000. */
  readonly budgetMs?: number;
}

/** The time of one run of some work. */
export interface Timing {
  readonly medianMs: number;
  /** The robust standard deviation of the runs. */
  readonly spreadMs: number;
  readonly samplesMs: readonly number[];
  /** False if the repeats or the budget ran out before the spread was small, or there were under three runs. */
  readonly quiet: boolean;
  /** True if every run was wholly queued before it began. If not, the times may include waits for the host. */
  readonly queuedAhead: boolean;
}

const warnOfUnknownOptions = unknownOptionsCheck<TimingOptions>('timeOnDevice', {
  stream: true,
  warmUpMs: true,
  flushCache: true,
  prepare: true,
  queueAhead: true,
  minRepeats: true,
  maxRepeats: true,
  relativeSpread: true,
  budgetMs: true,
  timeoutMs: true,
  signal: true,
});

type Queue = (stream: Stream) => void;

const KERNEL_FILE = new URL('../kernels/timing.hip', import.meta.url);
const SIGNATURES = { latch: ['ptr', 'u64'], flush_cache: ['ptr', 'u64'] } as const;

/**
 * A host may be unable to queue a run while the latch is shut: the driver's queue is full, or a profiler or
 * `CUDA_LAUNCH_BLOCKING` makes each launch wait. So the latch opens by itself, well within a display's watchdog.
 */
const LATCH_MS = 250;
/** One late run may be a pause of the host's, but two in a row are the work's own doing. */
const LATCH_TRIES = 2;

/** The spread of fewer runs says nothing: that of one is 0. */
const RUNS_FOR_A_SPREAD = 3;

/** Twice the largest cache, an MI300X's Infinity Cache, which HIP does not report. */
const FLUSH_BYTES = 512 * 2 ** 20;
/** A device with little memory has small caches. */
const MOST_FLUSH_SHARE = 1 / 16;

/** Work that is queued after a promise has been returned would be outside the time. */
function synchronous(name: string, queue: Queue): Queue {
  if (typeof queue !== 'function') throw invalid(name, 'a function', queue);
  return (stream) => {
    const result: unknown = queue(stream);
    if (!(result instanceof Promise)) return;
    result.catch(() => {});
    throw invalid(`the result of ${name}`, 'no promise, since it must queue its work at once', result);
  };
}

function repeatLimits(options: TimingOptions): RepeatOptions {
  const { relativeSpread = 0.02, budgetMs = 1000 } = options;
  const most = options.maxRepeats === undefined ? 10 : requireInteger('maxRepeats', options.maxRepeats, 1);
  const minRepeats = requireInteger('minRepeats', options.minRepeats ?? Math.min(10, most), 1);
  return {
    minRepeats,
    maxRepeats: requireInteger('maxRepeats', options.maxRepeats ?? Math.max(200, minRepeats), minRepeats),
    relativeSpread: requireNumber('relativeSpread', relativeSpread, 0),
    budgetMs: budgetMs === Infinity ? budgetMs : requireNumber('budgetMs', budgetMs, 0),
  };
}

/** Holds a stream back with a kernel that waits for the host. */
interface Latch {
  /** Queues that kernel. Disposing of the result opens the latch. */
  shut(): Promise<Disposable>;
  /** Whether the last one opened by itself. It is known once the stream has passed it. */
  expired(): boolean;
}

async function createLatch(stream: Stream, owner: Disposables, limits: WaitOptions): Promise<Latch> {
  const { device } = stream;
  const { latch } = await device.kernels(KERNEL_FILE, SIGNATURES, limits);
  const memory = owner.use(await device.alloc(8, { ...limits, kind: 'mapped' }));
  const flags = memory.view(Uint32Array);
  const stop = (): void => void Atomics.store(flags, 0, 1);
  return {
    async shut() {
      // It takes no unit from a cooperative grid of the work, which starts only when it has ended.
      const parking = await stream.park({ ...limits, reason: 'the latch of a timing', units: 0, stop });
      try {
        flags.fill(0);
        latch.launch({ grid: 1, block: 1, stream }, memory, ticksOf(device, LATCH_MS));
        return parking;
      } catch (error) {
        parking[Symbol.dispose]();
        throw error;
      }
    },
    expired: () => Atomics.load(flags, 1) === 1,
  };
}

async function createFlush(device: Device, owner: Disposables, limits: WaitOptions): Promise<Queue> {
  const { flush_cache: flush } = await device.kernels(KERNEL_FILE, SIGNATURES, limits);
  const { memoryBytes, units } = device.info;
  const bytes = roundDown(Math.min(FLUSH_BYTES, memoryBytes * MOST_FLUSH_SHARE), 8);
  const memory = owner.use(await device.alloc(bytes, limits));
  return (stream) => flush.launch({ grid: 4 * units, block: 256, stream }, memory, bytes / 8);
}

/**
 * Times the work that `queue` puts on a stream, on the device's clock. It warms up, and then repeats the work until
 * the spread of its times is small. Work on another stream counts only if this one waits for it.
 *
 * @param queue - Queues one run, and awaits nothing. It is given `options.stream`, or the device's own.
 */
export async function timeOnDevice(
  device: Device,
  queue: (stream: Stream) => void,
  options: TimingOptions = {},
): Promise<Timing> {
  const limits = waitLimits('the timing', options);
  warnOfUnknownOptions(options);
  // A check may get its device from this package's other build, so neither argument is told by its class.
  if (typeof device?.kernels !== 'function') throw invalid('device', 'a device', device);
  const { stream = device.stream, warmUpMs = 25, flushCache = false, queueAhead = true } = options;
  if (stream?.device !== device) throw invalid('stream', 'a stream of this device', stream);
  requireNumber('warmUpMs', warmUpMs, 0);
  requireOneOf('flushCache', flushCache, [true, false]);
  requireOneOf('queueAhead', queueAhead, [true, false]);
  const repeats = repeatLimits(options);
  const work = synchronous('queue', queue);
  const prepare = synchronous('prepare', options.prepare ?? (() => {}));

  using owner = new Disposables();
  const flush = flushCache ? await createFlush(device, owner, limits) : undefined;
  let latch = queueAhead ? await createLatch(stream, owner, limits) : undefined;

  const run = async (behind?: Latch): Promise<number> => {
    prepare(stream);
    flush?.(stream);
    using shut = await behind?.shut();
    using start = stream.record({ timed: true });
    work(stream);
    using end = stream.record({ timed: true });
    shut?.[Symbol.dispose]();
    await end.synchronize(limits);
    return end.msSince(start);
  };
  const sample = async (): Promise<number> => {
    for (let tries = 0; latch && tries < LATCH_TRIES; tries++) {
      const ms = await run(latch);
      if (!latch.expired()) return ms;
    }
    latch = undefined;
    return run();
  };

  // These runs have no latch, since a driver may load code at the first launch, and wait for running kernels to do so.
  if (warmUpMs > 0) {
    const until = performance.now() + warmUpMs;
    do await run();
    while (performance.now() < until);
  }
  const { median, spread, samples, quiet } = await repeatUntilQuiet(sample, repeats);
  return {
    medianMs: median,
    spreadMs: spread,
    samplesMs: samples,
    quiet: quiet && samples.length >= RUNS_FOR_A_SPREAD,
    queuedAhead: latch !== undefined,
  };
}
