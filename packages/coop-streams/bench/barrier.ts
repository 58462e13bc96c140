// The grid barrier's cost beside the same loop from C++. It needs nvcc: tsx packages/coop-streams/bench/barrier.ts
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { barrierCost } from '@gpu/coop-streams';
import { openDevice } from '@gpu/hip-native';
import { renderTable } from '@gpu/report';

const TOLERANCE = 0.05;
const ROUNDS = 200;

function peerUs(arch: string, blockSize: number, grids: number[]): number[] {
  const folder = mkdtempSync(join(tmpdir(), 'gpu-barrier-'));
  try {
    const [source, program] = [
      fileURLToPath(new URL('peers/barrier.cu', import.meta.url)),
      join(folder, 'barrier'),
    ];
    execFileSync('nvcc', ['-O3', `-arch=${arch}`, source, '-o', program], { timeout: 120_000 });
    const output = execFileSync(program, [blockSize, ROUNDS, ...grids].map(String), { timeout: 30_000 });
    return output.toString().trim().split('\n').map(Number);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

await using device = await openDevice({ backend: 'cuda' });
const { blockSize, points, disturbance } = await barrierCost(device, { rounds: ROUNDS, repeats: 21 });
if (disturbance) throw new Error(`Disturbed: ${disturbance}`);
const peers = peerUs(
  device.info.arch,
  blockSize,
  points.map(({ blocks }) => blocks),
);
const rows = points.map(({ blocks, barrierUs, relaunchUs }, at) => {
  const ratio = barrierUs.median / peers[at]!;
  const met = Math.abs(ratio - 1) <= TOLERANCE;
  if (!met) process.exitCode = 1;
  const verdict = met ? 'met' : 'missed';
  return [
    blocks,
    barrierUs.median,
    barrierUs.spread,
    peers[at]!,
    ratio,
    '0.95 to 1.05',
    verdict,
    relaunchUs.median,
  ];
});
const columns = ['Blocks', 'Barrier (µs)', 'Spread', 'C++ (µs)', 'Ratio', 'Target', '', 'Relaunch (µs)'];
console.log(`${device.info.name}, blocks of ${blockSize} threads\n${renderTable({ columns, rows })}`);
