/**
 * What a launch costs the host, beside the same loop in C++, cuda.core and CuPy. It needs an NVIDIA GPU, the CUDA
 * toolkit and both Python packages. All four launch one cubin, in turns, on one core.
 */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { compile, listDevices } from '@gpu/hip-native';
import { median, renderTable, robustSpread } from '@gpu/report';
import { buildPeer, folder, peerFile, startPeer } from './peer-process.js';

const rounds = 11;
const batches = 21;
/** Fewer than the driver's queue holds, so that the loop never waits for the device. */
const launches = 500;
/** One program's cost differs from process to process by a good part of the margin that is being measured. */
const processes = 7;
const targetRatio = 1.05;

const source = `extern "C" __global__ void scale(float* data, float factor, int count) {
  if (threadIdx.x < count) data[threadIdx.x] *= factor;
}`;

/** One process that runs the loop. */
interface Loop {
  /** The median cost of a launch in each round so far, in µs. */
  readonly costs: number[];
  round(): Promise<void>;
  end(): void;
}

function startLoop(command: string, args: string[]): Loop {
  const peer = startPeer(command, [...args, `${batches}`, `${launches}`]);
  const costs: number[] = [];
  return {
    costs,
    async round() {
      // Cores differ too. The first round is a warm-up, and its process may still be starting its threads.
      if (costs.length === 1)
        execFileSync('taskset', ['-cp', `${availableParallelism() - 1}`, `${peer.pid}`]);
      costs.push(await peer.measure());
    },
    end: () => peer.end(),
  };
}

const info = (await listDevices({ backend: 'cuda' }))[0]!;
const cubin = join(folder, 'scale.cubin');
writeFileSync(cubin, await compile(source, info.arch));

const several = (command: string, args: string[]): Loop[] =>
  Array.from({ length: processes }, () => startLoop(command, args));
const callers = {
  'C++, driver API': several(buildPeer('launch'), [cubin]),
  '@gpu/hip-native': several(process.execPath, [...process.execArgv, peerFile('launch.ts'), cubin]),
  'cuda.core': [startLoop('python3', [peerFile('launch.py'), 'cuda.core', cubin])],
  CuPy: [startLoop('python3', [peerFile('launch.py'), 'CuPy', cubin])],
};
const inTurns = Array.from({ length: processes }, (_, at) =>
  Object.values(callers).flatMap((loops) => loops[at] ?? []),
).flat();
try {
  for (let round = 0; round <= rounds; round++) for (const loop of inTurns) await loop.round();
} finally {
  for (const loop of inTurns) loop.end();
}

const results = Object.entries(callers).map(([name, loops]) => {
  const samples = loops.flatMap(({ costs }) => costs.slice(1));
  const each = loops.map(({ costs }) => median(costs.slice(1)).toFixed(2)).sort();
  return { name, cost: median(samples), spread: robustSpread(samples), each: each.join(' ') };
});
const [cpp = NaN, ours = NaN, ...pythons] = results.map(({ cost }) => cost);
const met = ours <= targetRatio * cpp && ours < Math.min(...pythons);
const rows = results.map(({ name, cost, spread, each }) => [
  name,
  ...[cost, spread, cost / cpp].map((figure) => figure.toFixed(3)),
  each,
]);
console.log(`A launch with three arguments on ${info.name}, driver ${info.driverVersion}`);
console.log(renderTable({ columns: ['Caller', 'µs', 'Spread', 'Over C++', 'Each process'], rows }, 'text'));
console.log(
  `Target: at most ${targetRatio} × C++, and less than both Python libraries: ${met ? 'met' : 'MISSED'}`,
);
process.exitCode = met ? 0 : 1;
