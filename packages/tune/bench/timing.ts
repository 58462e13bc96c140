/** `timeOnDevice` beside three witnesses on an NVIDIA GPU: a kernel of known length, ncu, and Triton's `do_bench`. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { formatNumber, median } from '@gpu/core';
import { openDevice, timeOnDevice, type TimingOptions } from '@gpu/hip-native';
import { renderTable, tableOf } from '@gpu/report';

/** The most that two events and the start of a kernel may add to its own time. */
const MOST_OVERHEAD_US = 6;
const TOLERANCE = 0.03;
const NCU_RUNS = 7;

type Case = { title: string; grid: number; block: number } & (
  { kernel: 'spin'; ns: number } | { kernel: 'scan'; bytes: number }
);

const cases: Case[] = [
  ...[0, 10, 100, 2500].map((us): Case => ({
    title: `spin for ${us} µs`,
    kernel: 'spin',
    ns: 1000 * us,
    grid: 1,
    block: 1,
  })),
  ...[16, 1024].map((mib): Case => {
    const bytes = mib * 2 ** 20;
    return { title: `read ${mib} MiB`, kernel: 'scan', bytes, grid: bytes / (64 * 256), block: 256 };
  }),
];

const peer = fileURLToPath(new URL('timing.py', import.meta.url));
const run = (command: string, args: string[], mode: string): string =>
  execFileSync(command, [...args, peer, mode, JSON.stringify(cases)], { encoding: 'utf8' });

/** The kernels' own times in µs, with no event around them. */
function ncu(cacheControl: 'all' | 'none'): number[] {
  const flags = `--csv --print-units base --metrics gpu__time_duration.sum --clock-control none -k regex:^(spin|scan)$`;
  const output = run('ncu', [...flags.split(' '), '--cache-control', cacheControl, 'python3'], `${NCU_RUNS}`);
  const times = [...output.matchAll(/"gpu__time_duration\.sum","\w+","([\d,.]+)"/g)].map(
    ([, ns]) => Number(ns!.replaceAll(',', '')) / 1000,
  );
  if (times.length !== NCU_RUNS * cases.length)
    throw new Error(`ncu timed ${times.length} launches:\n${output}`);
  return cases.map((_, at) => median(times.slice(at * NCU_RUNS, (at + 1) * NCU_RUNS)));
}

async function ours(): Promise<Record<'warm' | 'flushed' | 'atOnce', number>[]> {
  await using device = await openDevice({ backend: 'cuda' });
  console.log(`${device.info.name}, driver ${device.info.driverVersion}; all times in µs`);
  const module = await device.compile(readFileSync(new URL('timing.hip', import.meta.url), 'utf8'));
  const [spin, scan] = [module.kernel('spin', ['u64']), module.kernel('scan', ['ptr'])];
  const rows = [];
  for (const one of cases) {
    using data = await device.alloc('bytes' in one ? one.bytes : 4);
    data.fill(0x3f800000);
    const config = { grid: one.grid, block: one.block };
    const queue = (): void =>
      one.kernel === 'spin' ? spin.launch(config, one.ns) : scan.launch(config, data);
    const time = async (options: TimingOptions): Promise<number> =>
      1000 * (await timeOnDevice(device, queue, options)).medianMs;
    rows.push({
      warm: await time({}),
      flushed: await time({ flushCache: true }),
      atOnce: await time({ queueAhead: false }),
    });
  }
  return rows;
}

const measured = await ours();
const triton = (JSON.parse(run('python3', [], 'triton')) as number[]).map((ms) => 1000 * ms);
const [ncuWarm, ncuFlushed] = [ncu('none'), ncu('all')];

/** Events include the kernel, so they never give much less than its own time. */
const agrees = (time: number, witness: number): boolean =>
  time >= witness * (1 - TOLERANCE) && time <= witness * (1 + TOLERANCE) + MOST_OVERHEAD_US;

const rows = cases.map((one, at) => {
  const { warm, flushed } = measured[at]!;
  const known = 'ns' in one ? warm >= one.ns / 1000 && warm <= one.ns / 1000 + MOST_OVERHEAD_US : true;
  const met = known && agrees(warm, ncuWarm[at]!) && agrees(flushed, ncuFlushed[at]!);
  return { ...one, ...measured[at]!, met };
});
const us = (time: number | undefined): string => formatNumber(time!, 4);
const table = tableOf(rows, {
  kernel: ({ title }) => title,
  ours: ({ warm }) => us(warm),
  'not queued ahead': ({ atOnce }) => us(atOnce),
  ncu: (_, at) => us(ncuWarm[at]),
  'ours, flushed': ({ flushed }) => us(flushed),
  'ncu, flushed': (_, at) => us(ncuFlushed[at]),
  do_bench: (_, at) => us(triton[at]),
  target: ({ met }) => (met ? 'met' : 'MISSED'),
});
console.log(renderTable(table, 'text'));
if (!rows.every(({ met }) => met)) process.exitCode = 1;
