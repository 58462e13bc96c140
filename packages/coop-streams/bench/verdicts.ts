// The three modes' time and verdicts, alone and under load: tsx packages/coop-streams/bench/verdicts.ts [ROUNDS]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { runMode } from '@gpu/coop-streams';
import { median, requireInteger, robustSpread } from '@gpu/core';
import { openDevice } from '@gpu/hip-native';
import { renderTable, type Cell } from '@gpu/report';

const TARGET_MS = 500;
const FEW_ROUNDS = 5;
const busyRounds = requireInteger('ROUNDS', Number(process.argv[2] ?? 200), 1);

await using device = await openDevice();
if (device.info.emulated) throw new Error("This needs a real GPU: the emulator's times mean nothing.");

interface Series {
  times: number[];
  counts: Map<string, number>;
}

async function series(rounds: number): Promise<Series> {
  const { times, counts }: Series = { times: [], counts: new Map() };
  while (times.length < rounds) {
    const start = performance.now();
    for (const mode of ['least', 'half', 'full'] as const) {
      const { id, status, summary } = (await runMode(device, mode, { timeoutMs: 10_000 })).results[0]!;
      if (status !== 'pass' && !counts.has(status)) console.error(`${id}: ${status}: ${summary}`);
      counts.set(status, (counts.get(status) ?? 0) + 1);
    }
    times.push(performance.now() - start);
  }
  return { times, counts };
}

function row(condition: string, { times, counts }: Series, target: string, met: boolean): Cell[] {
  if (!met) process.exitCode = 1;
  const verdicts = [...counts].map(([status, count]) => `${count} ${status}`).join(', ');
  return [
    condition,
    times.length,
    median(times),
    robustSpread(times),
    verdicts,
    target,
    met ? 'met' : 'missed',
  ];
}

const allPassed = ({ counts }: Series): boolean => counts.size === 1 && counts.has('pass');

await series(1);
const alone = await series(FEW_ROUNDS);

const cores = availableParallelism();
const spinners = Array.from({ length: cores }, () => new Worker('for (;;);', { eval: true, execArgv: [] }));
await Promise.all(spinners.map((spinner) => once(spinner, 'online')));
const busyHost = await series(busyRounds).finally(() =>
  Promise.all(spinners.map((each) => each.terminate())),
);

const other = fork(new URL('peers/busy-gpu.ts', import.meta.url));
const busyGpu = await once(other, 'message', { signal: AbortSignal.timeout(30_000) })
  .then(() => series(FEW_ROUNDS))
  .finally(() => other.kill());

const rows = [
  row('warm device', alone, `under ${TARGET_MS} ms`, allPassed(alone) && median(alone.times) < TARGET_MS),
  row(`all ${cores} host cores busy`, busyHost, 'all pass', allPassed(busyHost)),
  row('another process on the GPU', busyGpu, 'no fail', !busyGpu.counts.has('fail')),
];
const columns = ['Condition', 'Rounds', 'Three modes (ms)', 'Spread', 'Verdicts', 'Target', ''];
console.log(`${device.info.name}\n${renderTable({ columns, rows })}`);
