// The grid barrier's cost beside the same loop from C++. It needs nvcc: tsx packages/coop-streams/bench/barrier.ts
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { barrierCost } from '@gpu/coop-streams';
import { median } from '@gpu/core';
import { openDevice } from '@gpu/hip-native';
import { renderTable } from '@gpu/report';

const TOLERANCE = 0.05;
const ROUNDS = 200;
const STREAMS = 128;

function peerUs(arch: string, blockSize: number, grids: number[]): number[][] {
  const folder = mkdtempSync(join(tmpdir(), 'gpu-barrier-'));
  try {
    const [source, program] = [
      fileURLToPath(new URL('peers/barrier.cu', import.meta.url)),
      join(folder, 'barrier'),
    ];
    execFileSync('nvcc', ['-O3', `-arch=${arch}`, source, '-o', program], { timeout: 120_000 });
    const output = execFileSync(program, [blockSize, ROUNDS, STREAMS, ...grids].map(String), {
      timeout: 30_000,
    });
    return output
      .toString()
      .trim()
      .split('\n')
      .map((line) => line.trim().split(' ').map(Number));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

await using device = await openDevice({ backend: 'cuda' });
const { blockSize, points, disturbance } = await barrierCost(device, { rounds: ROUNDS, repeats: STREAMS });
if (disturbance) throw new Error(`Disturbed: ${disturbance}`);
const peers = peerUs(
  device.info.arch,
  blockSize,
  points.map(({ blocks }) => blocks),
);
// The cost depends on where the driver put a stream's counter, and each process draws other places. They fall
// into groups, between which a median jumps; so the mean over all places and the best place must both agree.
const mean = (samples: number[]): number => samples.reduce((sum, sample) => sum + sample) / samples.length;
const rows = points.map(({ blocks, barrierUs: { samples }, relaunchUs }, at) => {
  const ratioOf = (figure: (samples: number[]) => number): number => figure(samples) / figure(peers[at]!);
  const ratios = [ratioOf(mean), ratioOf((all) => Math.min(...all))];
  const met = ratios.every((ratio) => Math.abs(ratio - 1) <= TOLERANCE);
  if (!met) process.exitCode = 1;
  const verdict = `0.95 to 1.05: ${met ? 'met' : 'missed'}`;
  return [blocks, mean(samples), mean(peers[at]!), ...ratios, verdict, ratioOf(median), relaunchUs.median];
});
const columns = ['Blocks', 'Mean', 'C++ mean', 'Ratio', 'Of bests', 'Target', 'Of medians', 'Relaunch'];
console.log(`${device.info.name}: µs a barrier, with blocks of ${blockSize} threads, on ${STREAMS} streams`);
console.log(renderTable({ columns, rows }));
