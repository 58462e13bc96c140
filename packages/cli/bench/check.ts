/**
 * The whole of `gpu check`, as a user waits for it: 20 runs in a row on the GPU, or with none, 3 on the emulator
 * while every core is busy. Each must pass with no warning, in the time.
 */
import { spawn, spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { median, renderTable, robustSpread, type Report } from '@gpu/report';

const gpu = fileURLToPath(new URL('../bin/gpu.js', import.meta.url));

function check(): { seconds: number; report: Report } {
  const start = performance.now();
  const args = [gpu, 'check', '--fallback', 'emulator', '--device', '0', '--format', 'json'];
  const { stdout } = spawnSync(process.execPath, args, {
    encoding: 'utf8',
    timeout: 300_000,
    maxBuffer: 2 ** 28,
  });
  return { seconds: (performance.now() - start) / 1000, report: JSON.parse(stdout) as Report };
}

// The first run counts too: it is the one in which the driver compiles our PTX.
const runs = [check()];
const { name, emulated, driverVersion } = runs[0]!.report.devices[0]!;
const { count, limit, maySkip } = emulated
  ? { count: 4, limit: 10, maySkip: 'health.driver' }
  : { count: 20, limit: 3, maySkip: 'oversub.managed' };
const spin = 'for (const end = Date.now() + 60000; Date.now() < end; );';
const load = Array.from({ length: emulated ? availableParallelism() : 0 }, () =>
  spawn(process.execPath, ['-e', spin]),
);
try {
  while (runs.length < count) runs.push(check());
} finally {
  for (const child of load) child.kill();
}

const isClean = ({ id, status }: Report['results'][number]): boolean =>
  status === 'pass' || (status === 'skip' && id === maySkip);
const unclean = runs.flatMap(({ report }) => report.results.filter((result) => !isClean(result)));
for (const { id, status, summary } of unclean) console.log(`${status} ${id}: ${summary}`);
const times = runs.map(({ seconds }) => seconds);
const met = unclean.length === 0 && Math.max(...times) < limit;
const clean = runs.filter(({ report }) => report.results.every(isClean)).length;
const figures = [times[0]!, median(times), robustSpread(times), Math.max(...times)].map((seconds) =>
  seconds.toFixed(2),
);
console.log(
  `gpu check on ${name}, driver ${driverVersion}${emulated ? ', with all cores busy after the first run' : ''}`,
);
console.log(
  renderTable(
    {
      columns: ['Clean runs', 'First (s)', 'Median', 'Spread', 'Slowest', 'Target'],
      rows: [[`${clean} of ${count}`, ...figures, `all, under ${limit} s: ${met ? 'met' : 'MISSED'}`]],
    },
    'text',
  ),
);
process.exitCode = met ? 0 : 1;
