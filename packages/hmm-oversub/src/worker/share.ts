import { MAX_TIMEOUT_MS } from '@gpu/core';
import { safeKernelMs, type Device, type Memory, type WaitOptions } from '@gpu/hip-native';
import { freeDeviceBytes } from '../plan/survey.js';
import { KiB, MiB, pieces } from '../sizes.js';
import { InFlight } from '../staging/in-flight.js';
import type { Layout } from '../staging/layout.js';
import { allocateManaged } from '../strategies/managed.js';
import { allocateStaged } from '../strategies/staged.js';
import type { Allocate, Pass, WorkingSet } from '../strategies/working-set.js';
import { allocateZeroCopy } from '../strategies/zero-copy.js';
import type { Pattern, Strategy, Workload } from '../workload.js';
import { fillConstant, readWord, verifyOnHost, writeWord } from './host-access.js';
import { PassKernels, type WordCounts } from './kernels.js';
import { valuesAfter, writeDue, type Values } from './values.js';
import { sequentialWalk, walkOf } from './walk.js';

/** Wrong data in one worker's share. */
export interface Damage {
  readonly badWords: number;
  /** In bytes, counted from the start of that share. */
  readonly firstBadOffset: number;
  /** The word that was due there, and the one that the host then read. */
  readonly due: number;
  readonly seen: number;
  readonly foundBy: 'device' | 'host';
}

/** One pass of one worker. `startMs` and `endMs` are on a clock that all processes share. */
export interface PassRecord {
  readonly startMs: number;
  readonly endMs: number;
  readonly deviceMs: number;
  readonly damage?: Damage;
}

export interface Verification {
  readonly hostWords: number;
  readonly damage?: Damage;
}

const ALLOCATORS: Record<Strategy, Allocate> = {
  staged: allocateStaged,
  'zero-copy': allocateZeroCopy,
  managed: allocateManaged,
};

/**
 * Rates far below what any GPU reaches, which set how much one launch may cover under a display's watchdog.
 * Staged kernels touch only device memory, while the others reach across the link.
 */
const SLOWEST_BYTES_PER_MS: Record<Strategy, number> = {
  staged: 8 * MiB,
  'zero-copy': 256 * KiB,
  managed: 64 * KiB,
};

/** A worker's own waits never time out, because the process that supervises it decides when it has hung. */
export const NO_TIMEOUT: WaitOptions = { timeoutMs: MAX_TIMEOUT_MS };

/** The steps of a run, which are methods of a share. */
export type StepName = 'leaveFree' | 'freeBytes' | 'allocate' | 'fill' | 'pass' | 'verify';

/** Has a share take a step, in this process or in a worker's. */
export type Step = <Name extends StepName>(
  name: Name,
  ...values: Parameters<Share[Name]>
) => ReturnType<Share[Name]>;

function nowMs(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

/** One worker's share of a working set, and the steps of a run on it. What it allocates lives as long as its device. */
export class Share {
  /** Memory that is held only to keep it from being collected. */
  readonly #padding: Memory[] = [];
  #set!: WorkingSet;
  #bytes = 0;
  #round = { pattern: 'unique' as Pattern, seed: 0, writes: 0 };

  private constructor(
    private readonly device: Device,
    private readonly kernels: PassKernels,
    private readonly workload: Workload,
    private readonly onProgress: (doneBytes: number) => void,
  ) {}

  static async start(
    device: Device,
    workload: Workload,
    onProgress: (doneBytes: number) => void,
  ): Promise<Share> {
    return new Share(device, await PassKernels.load(device, NO_TIMEOUT), workload, onProgress);
  }

  readonly step: Step = (name, ...values) => Reflect.apply(this[name], this, values) as never;

  /** Takes all free device memory but `bytes`, which is the only way to give a pager a budget. */
  async leaveFree(bytes: number): Promise<void> {
    const excess = this.device.memoryInfo().freeBytes - bytes;
    if (excess > 0) this.#padding.push(await this.device.alloc(excess, NO_TIMEOUT));
  }

  async freeBytes(): Promise<number> {
    return freeDeviceBytes(this.device);
  }

  async allocate(layout: Layout): Promise<void> {
    this.#set = await ALLOCATORS[this.workload.strategy](this.device, layout, this.workload, NO_TIMEOUT);
    this.#bytes = layout.residentBytes + layout.overflowBytes;
  }

  async fill(pattern: Pattern, seed: number): Promise<void> {
    this.#round = { pattern, seed, writes: 0 };
    if (pattern === 'constant') {
      fillConstant(this.#set.regions, this.#due().shift);
      return this.device.stream.synchronize(NO_TIMEOUT);
    }
    const walk = sequentialWalk(this.#bytes);
    await this.#run({ walk, use: 'write', launch: (span) => this.kernels.fillUnique(span, seed) });
  }

  async pass(): Promise<PassRecord> {
    const { kernels, workload } = this;
    const walk = walkOf(workload.access, this.#bytes, workload.strideBytes);
    if (workload.readOnly) {
      const due = this.#due();
      const record = await this.#run({ walk, use: 'read', launch: (span) => kernels.verify(span, due) });
      return { ...record, damage: await this.#damage(await this.#takeCounts(), 'device') };
    }
    const { pattern, writes } = this.#round;
    this.#round.writes++;
    return this.#run({
      walk,
      use: 'read-write',
      launch: (span) =>
        pattern === 'unique' ? kernels.advanceUnique(span, writes) : kernels.addConstant(span),
    });
  }

  /**
   * The device compares every word in sequence, whatever order the passes had. So that it cannot pass by not
   * looking, it must count all the words and find one that was spoilt on purpose. The host makes its own comparison.
   */
  async verify(): Promise<Verification> {
    const { regions } = this.#set;
    const due = this.#due();
    const { onProgress, workload } = this;
    const host = await verifyOnHost(regions, due, {
      ...NO_TIMEOUT,
      whole: workload.verifyOnHost,
      onProgress,
    });

    const last = this.#bytes - 4;
    const [lastWord, lastDue] = [await readWord(regions, last, NO_TIMEOUT), this.#dueAt(last)];
    await writeWord(regions, last, ~lastDue, NO_TIMEOUT);
    const walk = sequentialWalk(this.#bytes);
    await this.#run({ walk, use: 'read', launch: (span) => this.kernels.verify(span, due) });
    const found = await this.#takeCounts();
    if (found.badWords === 0)
      throw new Error("The device's verification missed a word that was spoilt to test it.");
    await writeWord(regions, last, lastWord, NO_TIMEOUT);

    const onlySpoilt = found.firstBadOffset === last && lastWord === lastDue;
    const badWords = onlySpoilt ? 0 : Math.max(1, found.badWords - (lastWord === lastDue ? 1 : 0));
    const damage =
      host.badWords > badWords
        ? await this.#damage(host, 'host')
        : await this.#damage({ ...found, badWords }, 'device');
    return { hostWords: host.examinedWords, damage };
  }

  #due(): Values {
    return valuesAfter(this.#round.pattern, this.#round.seed, this.#round.writes);
  }

  #dueAt(offset: number): number {
    return writeDue(new Int32Array(4), offset - (offset % 16), this.#due())[(offset % 16) / 4]! >>> 0;
  }

  async #takeCounts(): Promise<WordCounts> {
    const tally = await this.kernels.takeCounts(NO_TIMEOUT);
    if (tally.examinedWords === this.#bytes / 4) return tally;
    throw new Error(`The device verified ${tally.examinedWords} words of ${this.#bytes / 4}.`);
  }

  async #damage(
    { badWords, firstBadOffset }: WordCounts,
    foundBy: Damage['foundBy'],
  ): Promise<Damage | undefined> {
    if (badWords === 0) return undefined;
    const seen = await readWord(this.#set.regions, firstBadOffset, NO_TIMEOUT);
    return { badWords, firstBadOffset, due: this.#dueAt(firstBadOffset), seen, foundBy };
  }

  async #run(pass: Pass): Promise<PassRecord> {
    const { stream, info } = this.device;
    const mostBytes = safeKernelMs(info) * SLOWEST_BYTES_PER_MS[this.workload.strategy];
    const launch: Pass['launch'] = (span) => {
      for (const [offset, length] of pieces(span.length, mostBytes)) {
        pass.launch({ ...span, start: span.start + offset, length });
      }
    };
    using inFlight = new InFlight({ ...NO_TIMEOUT, onProgress: this.onProgress });
    const startMs = nowMs();
    using start = stream.record({ timed: true });
    await this.#set.queue({ ...pass, launch }, inFlight);
    using end = stream.record({ timed: true });
    await inFlight.drain();
    await end.synchronize(NO_TIMEOUT);
    return { startMs, endMs: nowMs(), deviceMs: end.msSince(start) };
  }
}
