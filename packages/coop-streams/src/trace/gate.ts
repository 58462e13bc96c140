import {
  safeKernelMs,
  ticksOf,
  type Device,
  type Memory,
  type Region,
  type Stream,
  type WaitOptions,
} from '@gpu/hip-native';
import type { TraceKernels } from '../kernels.js';

/** `Opening` in kernels/trace.hip: the time, and whether the deadline forced it. */
export const OPENING_BYTES = 16;

const DEADLINE_MS = 2000;

/**
 * Keeps work from starting until the host has queued all of it, so that the host's pace cannot shape a trace.
 * It is one thread on the device's own stream, and the others wait for its end: it takes no slot from them,
 * and since it is queued first, nothing that it needs can be behind it in a shared hardware queue.
 */
export class Gate implements Disposable {
  #run = 0;

  private constructor(
    private readonly kernel: TraceKernels['gate'],
    private readonly key: Memory<'mapped'>,
  ) {}

  static async create(device: Device, kernels: TraceKernels, wait: WaitOptions): Promise<Gate> {
    const key = await device.alloc(4, { ...wait, kind: 'mapped' });
    key.view(Uint32Array)[0] = 0;
    return new Gate(kernels.gate, key);
  }

  /** Holds the device's own stream and `streams` until the result is disposed. */
  close(opening: Region<'device'>, streams: Iterable<Stream>): Disposable {
    const { device } = this.kernel;
    const run = ++this.#run;
    const deadline = ticksOf(device, Math.min(DEADLINE_MS, safeKernelMs(device.info)));
    this.kernel.launch({ grid: 1, block: 1 }, this.key, run, deadline, opening);
    using opened = device.stream.record();
    for (const stream of streams) stream.waitFor(opened);
    return { [Symbol.dispose]: () => void Atomics.store(this.key.view(Uint32Array), 0, run) };
  }

  [Symbol.dispose](): void {
    this.key.dispose();
  }
}
