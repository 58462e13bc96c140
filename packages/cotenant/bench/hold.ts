// What a hold costs. On NVIDIA, with PyTorch and CuPy: tsx packages/cotenant/bench/hold.ts
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { formatNumber, median, robustSpread } from '@gpu/core';
import { occupy, type HoldOptions } from '@gpu/cotenant';
import { openDevice, type Device } from '@gpu/hip-native';
import { renderTable } from '@gpu/report';

const UNITS = 16;
const HOLDS = 1000;
const rows: string[][] = [];

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const figure = (samples: number[], unit: string): string =>
  `${formatNumber(median(samples))} ± ${formatNumber(robustSpread(samples), 2)} ${unit}`;

function claim(what: string, seen: string, peer: string, target: string, met: boolean): void {
  rows.push([what, seen, peer, target, met ? 'met' : 'missed']);
  if (!met) process.exitCode = 1;
}

async function holdTimes(device: Device, options: HoldOptions, count: number): Promise<number[]> {
  const times: number[] = [];
  while (times.length < count) {
    const start = performance.now();
    await (await occupy(device, options)).release();
    times.push(performance.now() - start);
  }
  return times;
}

async function measureHolds(): Promise<string> {
  await using device = await openDevice({ backend: 'cuda' });
  for (const placement of ['hardware', 'spread'] as const) {
    const options = { units: UNITS, placement, leaseMs: 2000 };
    await holdTimes(device, options, 10);
    const before = device.memoryInfo().freeBytes;
    const times = await holdTimes(device, options, HOLDS);
    const lost = before - device.memoryInfo().freeBytes;
    claim(`Take and release, ${placement}`, figure(times, 'ms'), '', 'under 1 ms', median(times) < 1);
    claim(`Device memory lost to ${HOLDS} of those`, `${lost} B`, '', 'none', lost <= 0);
  }
  return device.info.name;
}

function measureGemms(): void {
  const ptx = readdirSync(here('../kernels/prebuilt')).find((name) => /compute_7\d\.ptx$/.test(name));
  const peer = [here('peers/gemm.py'), here(`../kernels/prebuilt/${ptx}`), String(UNITS), '2048', '8192'];
  const output = execFileSync('python3', peer, { encoding: 'utf8', timeout: 120_000 });
  const rates = JSON.parse(output) as Record<string, Record<'hold' | 'sleeper', number[]>>;
  for (const [size, { hold, sleeper }] of Object.entries(rates)) {
    const met = Math.abs(median(hold) / median(sleeper) - 1) <= 0.02;
    claim(
      `GEMM of ${size}³ beside an idle hold`,
      figure(hold, 'TFLOP/s'),
      figure(sleeper, 'TFLOP/s'),
      'within 2%',
      met,
    );
  }
}

const name = await measureHolds();
measureGemms();
const columns = ['Claim', 'Measured', 'Beside a sleeping kernel', 'Target', ''];
console.log(`${name}, ${UNITS} units held\n${renderTable({ columns, rows })}`);
