// The grid barrier's cost beside the same loop from C++. It needs nvcc: tsx packages/coop-streams/bench/barrier.ts
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { barrierCost } from '@gpu/coop-streams';
import { openDevice } from '@gpu/hip-native';
import { median, renderTable } from '@gpu/report';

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
// The cost depends on where the driver put a stream's counter, and each process draws other places. So each
// side's best place is what can be compared; the medians show how the draws fell.
const rows = points.map(({ blocks, barrierUs, relaunchUs }, at) => {
  const [ours, theirs] = [Math.min(...barrierUs.samples), Math.min(...peers[at]!)];
  const met = Math.abs(ours / theirs - 1) <= TOLERANCE;
  if (!met) process.exitCode = 1;
  const verdict = [ours / theirs, '0.95 to 1.05', met ? 'met' : 'missed'];
  return [blocks, ours, theirs, ...verdict, barrierUs.median, median(peers[at]!), relaunchUs.median];
});
const columns = ['Blocks', 'Best', 'C++ best', 'Ratio', 'Target', '', 'Median', 'C++ median', 'Relaunch'];
console.log(`${device.info.name}: µs a barrier, with blocks of ${blockSize} threads, on ${STREAMS} streams`);
console.log(renderTable({ columns, rows }));
