import {
  Disposables,
  ticksOf,
  warn,
  watchdogWarning,
  type Device,
  type GpuEvent,
  type Memory,
  type Stream,
  type WaitOptions,
} from '@gpu/hip-native';
import type { TraceKernels } from '../kernels.js';
import { serialMs, type Plan } from '../scenario/plan.js';
import { napMs } from './disturbance.js';
import { Gate, OPENING_BYTES } from './gate.js';
import { awaits, layOut, readRun, RECORD_BYTES, type Layout, type Run } from './records.js';

/** Runs a plan, or some of its launches, as often as asked. */
export class Tracer implements Disposable {
  readonly #device: Device;
  readonly #layout: Layout;
  readonly #streams = new Map<string, Stream>();
  readonly #owned = new Disposables();
  #gate!: Gate;
  #records!: Memory<'device'>;
  /** For each launch with a delay, the indices of those that it awaits. */
  readonly #awaited = new Map<number, Memory<'device'>>();

  private constructor(
    private readonly kernels: TraceKernels,
    private readonly plan: Plan,
    private readonly wait: WaitOptions,
  ) {
    this.#device = kernels.gate.device;
    this.#layout = layOut(plan);
  }

  static async create(kernels: TraceKernels, plan: Plan, wait: WaitOptions): Promise<Tracer> {
    const tracer = new Tracer(kernels, plan, wait);
    try {
      await tracer.#prepare();
      return tracer;
    } catch (error) {
      tracer[Symbol.dispose]();
      throw error;
    }
  }

  /** Runs the named launches. A wait for one that is left out is dropped. */
  async run(names: readonly string[]): Promise<Run> {
    const chosen = this.plan.launches.flatMap(({ name }, index) => (names.includes(name) ? [index] : []));
    this.#records.fill(0);
    {
      const used = new Set(chosen.map((index) => this.#streamOf(index)));
      using _closed = this.#gate.close(this.#records, used);
      this.#submit(chosen, 1);
    }
    const words = await this.#records.readAs(Uint32Array, this.wait);
    return readRun(this.plan, chosen, words, this.#device.info.clockHz);
  }

  async #prepare(): Promise<void> {
    const { plan, wait } = this;
    // A kernel lasts until its last block ends, and that block may have waited for all of the other launches.
    const warning = watchdogWarning(this.#device.info, 'A launch of this scenario', serialMs(plan.launches));
    if (warning) warn(warning);
    for (const { name, priority } of plan.streams) {
      this.#streams.set(name, this.#owned.use(this.#device.createStream({ priority })));
    }
    this.#gate = this.#owned.use(await Gate.create(this.#device, this.kernels, wait));
    this.#records = this.#owned.use(await this.#device.alloc(this.#layout.bytes, wait));
    for (const [index, launch] of plan.launches.entries()) {
      if (launch.delayMs === 0) continue;
      const awaited = plan.launches
        .slice(0, index)
        .flatMap((other, at) => (awaits(launch, other) ? [at] : []));
      this.#awaited.set(index, this.#owned.use(await this.#device.upload(Uint32Array.from(awaited), wait)));
    }
    // A kernel's or a stream's first launch may wait for the whole device, and so for a closed gate.
    this.#records.fill(0);
    await this.#device.stream.synchronize(wait);
    this.#submit([...plan.launches.keys()], 0);
    await this.#device.stream.synchronize(wait);
  }

  /** Queues launches, and makes the device's own stream wait for them. With a `pace` of 0 no block stays. */
  #submit(chosen: number[], pace: 0 | 1): void {
    const ends = new Map<string, GpuEvent>();
    const awaited = new Set(chosen.flatMap((index) => this.plan.launches[index]!.waitFor));
    try {
      for (const index of chosen) {
        const [{ name, waitFor }, stream] = [this.plan.launches[index]!, this.#streamOf(index)];
        for (const other of waitFor) if (ends.has(other)) stream.waitFor(ends.get(other)!);
        this.#launch(index, pace);
        if (awaited.has(name)) ends.set(name, stream.record());
      }
    } finally {
      for (const end of ends.values()) end.dispose();
    }
    // Only now: an event holds up whatever is queued behind it in a hardware queue that streams share.
    for (const stream of new Set(chosen.map((index) => this.#streamOf(index)))) {
      using end = stream.record();
      this.#device.stream.waitFor(end);
    }
  }

  #launch(index: number, pace: number): void {
    const { kind, blocks, threads, shared, clusterSize, durationMs, delayMs } = this.plan.launches[index]!;
    const [stream, offset, records] = [this.#streamOf(index), this.#layout.offsets[index]!, this.#records];
    const timing = (ms: number): [ticks: bigint, napNs: number, nsPerTick: number] => [
      ticksOf(this.#device, ms * pace, { announced: true }),
      Math.round(napMs(ms) * 1e6),
      1e9 / this.#device.info.clockHz,
    ];
    const awaited = this.#awaited.get(index);
    if (awaited) {
      const launches = [records.slice(OPENING_BYTES), awaited, awaited.byteLength / 4] as const;
      const config = { grid: 1, block: 1, stream };
      this.kernels.delay.launch(config, records.slice(offset), records, ...launches, ...timing(delayMs));
    }
    const cooperative = kind === 'cooperative';
    this.kernels.timed_blocks.launch(
      { grid: blocks, block: threads, dynamicShared: shared, cluster: clusterSize, cooperative, stream },
      records.slice(offset + RECORD_BYTES),
      records.slice(OPENING_BYTES + 8 * index),
      ...timing(durationMs),
    );
  }

  #streamOf(index: number): Stream {
    return this.#streams.get(this.plan.launches[index]!.stream)!;
  }

  [Symbol.dispose](): void {
    this.#owned[Symbol.dispose]();
  }
}
