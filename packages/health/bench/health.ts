/** Every claim about the health checks' speed and sharpness, each beside its peer or its ceiling, on an idle NVIDIA GPU. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  formatNumber,
  formatPercent,
  median,
  repeatUntilQuiet,
  roundDown,
  summarize,
  type Summary,
} from '@gpu/core';
import { openDevice, timeOnDevice, type Device } from '@gpu/hip-native';
import { describeMeasurement, renderTable, type Report, type Result } from '@gpu/report';
import { measureBandwidth } from '../src/bandwidth/measure.js';
import { measureMemory } from '../src/memory/measure.js';
import { OWN_ADDRESS } from '../src/memory/patterns.js';
import { Sweeper } from '../src/memory/sweeper.js';
import { judgeUnits } from '../src/units/judge.js';
import { measureUnits } from '../src/units/measure.js';
import { UnitRunner, type Run } from '../src/units/runner.js';
import { kindsOfWork, type Work } from '../src/units/work.js';
import { loadBusyBlock, type StartBusyBlock } from './busy-block.js';

/** Twice the multiply-adds that an SM starts in a cycle, from the CUDA Programming Guide's table of throughputs. */
const PEAK_PER_CYCLE: Record<string, Record<string, number>> = {
  sm_70: { FP32: 128, FP64: 64 },
  sm_80: { FP32: 128, FP64: 64 },
  sm_90: { FP32: 256, FP64: 128 },
};
const BURN_SECONDS = 8;

const rows: string[][] = [];
function claim(what: string, measured: string, target: string, met: boolean): void {
  rows.push([what, measured, target, met ? 'met' : 'MISSED']);
  if (!met) process.exitCode = 1;
}

function withSpread(samples: number[], digits = 3): string {
  const { median: middle, spread } = summarize(samples);
  return `${formatNumber(middle, digits)} ± ${formatNumber(spread, 2)}`;
}

// The driver keeps what it compiles here, so the first run is that of a machine that has never seen our kernels.
const driverCache = mkdtempSync(join(tmpdir(), 'gpu-health-bench-'));
process.on('exit', () => rmSync(driverCache, { recursive: true, force: true }));

function check(...flags: string[]): { seconds: number; results: Result[] } {
  const gpu = fileURLToPath(new URL('../../cli/bin/gpu.js', import.meta.url));
  const start = performance.now();
  const { stdout } = spawnSync(
    process.execPath,
    [gpu, 'check', '--device', '0', '--format', 'json', ...flags],
    {
      env: { ...process.env, CUDA_CACHE_PATH: driverCache },
      encoding: 'utf8',
      timeout: 60_000,
    },
  );
  return { seconds: (performance.now() - start) / 1000, results: (JSON.parse(stdout) as Report).results };
}

function isClean({ id, status, summary }: Result): boolean {
  if (status === 'pass' || status === 'skip') return true;
  console.log(`${status} ${id}: ${summary}`);
  return false;
}

function timeLevel(level: string, count: number, limitSeconds: number): void {
  const runs = Array.from({ length: count }, () => check('--level', level));
  const times = runs.map(({ seconds }) => seconds);
  const clean =
    runs.flatMap(({ results }) => results).filter(isClean).length ===
    runs.flatMap(({ results }) => results).length;
  const measured = `first ${times[0]!.toFixed(2)} s, then ${withSpread(times.slice(1))} s`;
  claim(
    `--level ${level}, ${count} runs`,
    measured,
    `all clean, under ${limitSeconds} s`,
    clean && Math.max(...times) < limitSeconds,
  );
}

function burn(): void {
  const [result] = check('--only', 'health.burn', '--duration', `${BURN_SECONDS}`).results;
  const figure = (name: string): number =>
    Number(describeMeasurement(result!.measurements[name] ?? NaN).value);
  const measured = `${formatNumber(figure('power'))} W at ${figure('clock')} MHz, ${figure('powerOfLimit')}%`;
  claim(
    `A burn of ${BURN_SECONDS} s`,
    measured,
    '95% of the power limit',
    isClean(result!) && figure('powerOfLimit') >= 95,
  );
}

async function soundUnits(device: Device): Promise<void> {
  const verdicts = [];
  while (verdicts.length < 50) verdicts.push(judgeUnits(await measureUnits({ device, scale: 1 }), device));
  const others = verdicts.filter(({ status }) => status !== 'pass');
  for (const { status, summary } of others) console.log(`${status} health.units: ${summary}`);
  const lag = Math.max(
    ...verdicts.map(({ measurements }) => Number(describeMeasurement(measurements!.slowestUnitLag!).value)),
  );
  claim(
    'health.units, 50 runs',
    `${50 - others.length} passed; slowest unit +${lag}%`,
    'all pass',
    others.length === 0,
  );
}

async function peakPerCycle(device: Device): Promise<void> {
  using runner = await UnitRunner.open(device);
  for (const work of await kindsOfWork(device)) {
    const peak = PEAK_PER_CYCLE[device.info.arch]?.[work.name];
    if (!peak) continue;
    const { rounds, samples } = (await runner.lengthen(work, 1)).at(-1)!;
    const rates = samples.map(({ cycles }) => (work.operationsPerRound! * rounds) / cycles);
    const share = median(rates) / peak;
    claim(
      `${work.name}, flop in a cycle of a unit`,
      `${withSpread(rates, 4)}, ${formatPercent(share, 1)}`,
      `95% of ${peak}`,
      share >= 0.95,
    );
  }
}

/** The copy is timed first and at its best of two sizes, on memory that holds varied data. */
async function memoryBesideCopy(device: Device): Promise<void> {
  const copies: Summary[] = [];
  {
    const bytes = roundDown(device.memoryInfo().freeBytes / 4, 2 ** 20);
    using from = await device.alloc(bytes);
    using to = await device.alloc(bytes);
    using sweeper = await Sweeper.open(device, [from]);
    sweeper.sweep({ next: OWN_ADDRESS });
    for (const size of [bytes, bytes / 8]) {
      const copy = (): void => to.slice(0, size).copyFrom(from.slice(0, size));
      const { samplesMs } = await timeOnDevice(device, copy, {
        minRepeats: 15,
        maxRepeats: 30,
        queueAhead: false,
        warmUpMs: 0,
      });
      // Its bytes count twice, since it reads and writes each.
      copies.push(summarize(samplesMs.map((ms) => (2 * size) / ms / 1e6)));
    }
  }
  const [copy] = copies.sort((a, b) => b.median - a.median);
  const ours: number[] = [];
  while (ours.length < 3) {
    const { movedBytes, ms } = await measureMemory({ device, scale: 1, progress() {} });
    ours.push(movedBytes / ms / 1e6);
  }
  const peer = `the driver's copy, ${formatNumber(copy!.median)} ± ${formatNumber(copy!.spread, 2)} GB/s`;
  claim('The memory test', `${withSpread(ours, 4)} GB/s`, peer, median(ours) >= copy!.median);
}

/**
 * The busy block is tuned until the work that suffers most takes 4 to 5% more cycles on its unit than it did there
 * before. The check never sees that comparison. A block that needs all the shared memory cannot run beside it.
 */
async function slowedUnit(device: Device, startBusyBlock: StartBusyBlock): Promise<void> {
  using runner = await UnitRunner.open(device);
  const alone = new Map<Work, Run>();
  for (const work of await kindsOfWork(device)) {
    if (!work.sharedBytes) alone.set(work, (await runner.lengthen(work, 1)).at(-1)!);
  }
  for (let burst = 16, tries = 1; ; tries++) {
    await using busy = await startBusyBlock(burst);
    const cyclesIn = ({ samples }: Run): number => samples.find(({ unit }) => unit === busy.unit)!.cycles;
    let slowdown = 0;
    for (const [work, run] of alone) {
      const beside = await repeatUntilQuiet(async (seed) =>
        cyclesIn(await runner.run(work, seed, run.rounds)),
      );
      slowdown = Math.max(slowdown, beside.median / cyclesIn(run) - 1);
    }
    const tuned = slowdown >= 0.04 && slowdown <= 0.05;
    if (!tuned && tries < 12) {
      burst = Math.round(burst * Math.min(4, 0.046 / slowdown)) || 1;
      continue;
    }
    const {
      status,
      summary,
      suspectUnits = [],
    } = judgeUnits(await measureUnits({ device, scale: 1 }), device);
    console.log(`Beside the busy block: ${status}, ${summary}`);
    const named = status === 'fail' && suspectUnits.join() === `${busy.unit}`;
    return claim(
      `Unit ${busy.unit}, slowed by ${formatPercent(slowdown, 1)}`,
      `${status}, names [${suspectUnits.join()}]`,
      'it alone is named',
      tuned && named,
    );
  }
}

async function besideAnotherProcess(startBusyBlock: StartBusyBlock): Promise<void> {
  await using _ = await startBusyBlock(16);
  const statuses = check('--only', 'health.units', '--only', 'health.bandwidth').results.map(
    ({ status }) => status,
  );
  claim(
    'Units and bandwidth beside a busy process',
    statuses.join(', '),
    'both inconclusive',
    statuses.join() === 'inconclusive,inconclusive',
  );
}

async function memoryReads(device: Device): Promise<number> {
  return (await measureBandwidth({ device, scale: 1 })).transfers.memoryRead!.median;
}

// These come before this process opens the GPU, which they would see.
timeLevel('quick', 5, 3);
timeLevel('full', 3, 10);
burn();

await using device = await openDevice();
const startBusyBlock = await loadBusyBlock(device);
await soundUnits(device);
await slowedUnit(device, startBusyBlock);
await besideAnotherProcess(startBusyBlock);
await peakPerCycle(device);
const readsBefore = await memoryReads(device);
await memoryBesideCopy(device);
const readsAfter = await memoryReads(device);
claim(
  'Memory reads just after the memory test',
  `${formatNumber(readsAfter)} GB/s`,
  `98% of ${formatNumber(readsBefore)}, as before it`,
  readsAfter >= 0.98 * readsBefore,
);
console.log(`The health checks on ${device.info.name}, driver ${device.info.driverVersion}`);
console.log(renderTable({ columns: ['What', 'Measured', 'Target', ''], rows }, 'text'));
