/** How long the quick commands take, beside a Node that does nothing. It needs no GPU. */
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { median, robustSpread } from '@gpu/core';
import { renderTable } from '@gpu/report';

const rounds = 41;
const targetRatio = 2;
const gpu = fileURLToPath(new URL('../bin/gpu.js', import.meta.url));
const commands = {
  'node -e 0': ['-e', '0'],
  'gpu --help': [gpu, '--help'],
  'gpu occupancy, with numbers': [
    gpu,
    ...'occupancy --arch sm_90 --registers 96 --block-size 256 --shared 48KiB'.split(' '),
  ],
};

// Reading extra certificates slows every Node alike, and so would flatter the ratio.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };
const runs = Object.entries(commands).map(([name, args]) => ({ name, args, times: [] as number[] }));
for (let round = 0; round < rounds; round++) {
  for (const { args, times } of runs) {
    const start = performance.now();
    execFileSync(process.execPath, args, { env, timeout: 30_000 });
    times.push(performance.now() - start);
  }
}

const bare = median(runs[0]!.times);
const rows = runs.map(({ name, times }, index) => {
  const ratio = median(times) / bare;
  if (ratio >= targetRatio) process.exitCode = 1;
  const verdict = index === 0 ? '' : `under ${targetRatio}: ${ratio < targetRatio ? 'met' : 'MISSED'}`;
  return [name, median(times).toFixed(1), robustSpread(times).toFixed(1), ratio.toFixed(2), verdict];
});
console.log(renderTable({ columns: ['Command', 'ms', 'Spread', 'Over Node', 'Target'], rows }, 'text'));
