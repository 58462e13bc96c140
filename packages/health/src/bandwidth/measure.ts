import type { CheckContext } from '@gpu/check';
import { formatSize, median, repeatUntilQuiet, roundDown, summarize, type Summary } from '@gpu/core';
import { timeOnDevice, type Device } from '@gpu/hip-native';
import { openSensors } from '../driver/sensors.js';
import { LEAST_FREE_SHARE } from '../memory/judge.js';
import { usableMemory } from '../memory/measure.js';
import { OWN_ADDRESS } from '../memory/patterns.js';
import { BLOCK_BYTES, Sweeper, type MemoryErrors } from '../memory/sweeper.js';
import { otherWork, unitsLeftOut } from '../other-work.js';
import { gigaflops, UnitRunner, type Run } from '../units/runner.js';
import { kindsOfWork } from '../units/work.js';

const MEMORY_BYTES = 4 * 2 ** 30;
/** Several times the largest cache of any GPU, whose speed must not be taken for the memory's. */
const LEAST_MEMORY_BYTES = 2 ** 30;
const LINK_BYTES = 64 * 2 ** 20;
const RUN_MS = 2;
const REPEATS = { minRepeats: 5, maxRepeats: 15, relativeSpread: 0.01, budgetMs: 1000 };

/** The measurement for each kind of work that is timed. */
const TIMED_WORK = { FP32: 'fp32', FP64: 'fp64', 'matrix FP16': 'matrixFp16' } as const;

export type Transfer = 'memoryWrite' | 'memoryRead' | 'deviceToHost' | 'hostToDevice';
export type Arithmetic = (typeof TIMED_WORK)[keyof typeof TIMED_WORK];

export interface BandwidthData {
  /** In GB/s. */
  transfers: Partial<Record<Transfer, Summary>>;
  memoryErrors?: MemoryErrors | undefined;
  linkErrors?: MemoryErrors | undefined;
  /** In GFLOP/s. */
  arithmetic: Partial<Record<Arithmetic, Summary>>;
  runs: Run[];
  groups: number[][];
  /** The rate of the units' cycle counters during the FP32 work. */
  cyclesPerSecond?: number | undefined;
  pciePeak?: number | undefined;
  disturbance?: string | undefined;
}

async function gigabytesPerSecond(device: Device, bytes: number, queue: () => void): Promise<Summary> {
  // While an untimed run goes on the host queues the timed one, so it needs no other warm-up or wait.
  const { samplesMs } = await timeOnDevice(device, queue, {
    ...REPEATS,
    prepare: queue,
    queueAhead: false,
    warmUpMs: 0,
  });
  return summarize(samplesMs.map((ms) => bytes / ms / 1e6));
}

async function measureTransfers(
  device: Device,
  bytes: number,
): Promise<Pick<BandwidthData, 'transfers' | 'memoryErrors' | 'linkErrors'>> {
  using buffer = await device.alloc(bytes);
  using whole = await Sweeper.open(device, [buffer]);
  const memoryWrite = await gigabytesPerSecond(device, bytes, () => whole.sweep({ next: OWN_ADDRESS }));
  const memoryRead = await gigabytesPerSecond(device, bytes, () => whole.sweep({ expected: OWN_ADDRESS }));

  // The pattern goes to the host, is wiped from the device, and must come back whole.
  const part = buffer.slice(0, Math.min(bytes, LINK_BYTES));
  using host = await device.alloc(part.byteLength, { kind: 'pinned' });
  const deviceToHost = await gigabytesPerSecond(device, part.byteLength, () => host.copyFrom(part));
  part.fill(0);
  const hostToDevice = await gigabytesPerSecond(device, part.byteLength, () => part.copyFrom(host));
  using returned = await Sweeper.open(device, [part]);
  returned.sweep({ expected: OWN_ADDRESS });
  return {
    transfers: { memoryRead, memoryWrite, hostToDevice, deviceToHost },
    memoryErrors: await whole.errors(),
    linkErrors: await returned.errors(),
  };
}

async function measureArithmetic(
  device: Device,
  ms: number,
): Promise<Pick<BandwidthData, 'arithmetic' | 'runs' | 'groups' | 'cyclesPerSecond'>> {
  using runner = await UnitRunner.open(device);
  const works = await kindsOfWork(device);
  const arithmetic: BandwidthData['arithmetic'] = {};
  const runs: Run[] = [];
  for (const [name, measurement] of Object.entries(TIMED_WORK)) {
    const work = works.find((kind) => kind.name === name);
    if (!work) continue;
    runs.push(...(await runner.lengthen(work, ms)));
    const { rounds } = runs.at(-1)!;
    arithmetic[measurement] = await repeatUntilQuiet(async (seed) => {
      runs.push(await runner.run(work, seed, rounds));
      return gigaflops(work, runs.at(-1)!);
    }, REPEATS);
  }
  const rates = runs
    .findLast(({ work }) => work === 'FP32')!
    .samples.map((sample) => (1000 * sample.cycles) / sample.ms);
  return {
    arithmetic,
    runs,
    groups: runner.topology.groups,
    cyclesPerSecond: rates.length > 0 ? median(rates) : undefined,
  };
}

export async function measureBandwidth({
  device,
  scale,
}: Pick<CheckContext, 'device' | 'scale'>): Promise<BandwidthData> {
  const before = await otherWork(device);
  const { freeBytes, totalBytes, usableBytes } = await usableMemory(device);
  const bytes = roundDown(
    Math.min(Math.max(MEMORY_BYTES * scale, LEAST_MEMORY_BYTES), usableBytes / 4),
    BLOCK_BYTES,
  );
  const transfers = bytes > 0 ? await measureTransfers(device, bytes) : { transfers: {} };
  const arithmetic = await measureArithmetic(device, RUN_MS * scale);
  const crowded =
    (bytes === 0 || freeBytes < LEAST_FREE_SHARE * totalBytes) &&
    `only ${formatSize(freeBytes)} of its memory is free`;
  return {
    ...transfers,
    ...arithmetic,
    pciePeak: openSensors(device.info).pciePeak(),
    disturbance: before ?? (await otherWork(device)) ?? (crowded || unitsLeftOut(device, arithmetic.runs)),
  };
}
