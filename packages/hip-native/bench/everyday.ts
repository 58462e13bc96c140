/**
 * The work around a launch, beside the same in CuPy and in C++ on the driver API. It needs an NVIDIA GPU, the CUDA
 * toolkit and CuPy. The three take turns, and each row is the median of the rounds' medians.
 */
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { compile, listDevices } from '@gpu/hip-native';
import { formatNumber } from '@gpu/core';
import { median, renderTable, robustSpread } from '@gpu/report';
import { buildPeer, folder, peerFile, startPeer } from './peer-process.js';

const rounds = 9;
const [small, large] = [4096, 256 * 2 ** 20];

const source = `#include <gpu/prelude.h>
extern "C" __global__ void empty() {}
extern "C" __global__ void spin(gpu::u64 ns) {
  for (gpu::Deadline deadline(ns); !deadline.passed();) {}
}`;

/** `line` is what a peer reads: the work, its size, how many times are taken, and how many calls each one covers. Those of short calls cover our turns of the event loop too. */
const works = [
  { title: 'Launch an empty kernel and wait', line: 'wait 0 11 500', atMost: 1 },
  { title: 'The same, for a kernel of 2.5 ms', line: 'wait 2500000 21 1', atMost: 1.01 },
  { title: 'Write 4 KiB', line: `write ${small} 11 500`, atMost: 1.25 },
  { title: 'Read 4 KiB', line: `read ${small} 11 500`, atMost: 1.25 },
  { title: 'Write 256 MiB', line: `write ${large} 3 1`, atMost: 1 / 1.5 },
  { title: 'Read 256 MiB', line: `read ${large} 3 1`, atMost: 1 / 1.5 },
  { title: 'Read 256 MiB into a new array', line: `read-new ${large} 3 1`, atMost: 1 / 1.5 },
  { title: 'Allocate and free 1 MiB, from a pool', line: `pool ${2 ** 20} 5 10000`, atMost: 2 },
  { title: 'Compile and load a small kernel', line: 'compile 0 3 1', atMost: 1.25 },
];

const info = (await listDevices({ backend: 'cuda' }))[0]!;
const cubin = join(folder, 'everyday.cubin');
writeFileSync(cubin, await compile(source, info.arch));
const peers = [
  startPeer(process.execPath, [...process.execArgv, peerFile('everyday.ts'), cubin]),
  startPeer('python3', [peerFile('everyday.py'), cubin]),
  startPeer(buildPeer('everyday'), [cubin, info.arch]),
];

const rows: string[][] = [];
try {
  for (const { title, line, atMost } of works) {
    const times = peers.map((): number[] => []);
    for (let round = 0; round <= rounds; round++) {
      for (const [at, peer] of peers.entries()) {
        const time = await peer.measure(line);
        // The first round is a warm-up.
        if (round > 0) times[at]!.push(time);
      }
    }
    const ratio = median(times[0]!) / median(times[1]!);
    if (!(ratio <= atMost)) process.exitCode = 1;
    rows.push([
      title,
      ...times.map((one) => `${formatNumber(median(one), 4)} ± ${formatNumber(robustSpread(one), 2)}`),
      ratio.toFixed(3),
      `${atMost.toFixed(2)}: ${ratio <= atMost ? 'met' : 'MISSED'}`,
    ]);
  }
} finally {
  for (const peer of peers) peer.end();
}

console.log(`In µs, on ${info.name}, driver ${info.driverVersion}, with ${availableParallelism()} cores`);
console.log(renderTable({ columns: ['Work', 'Ours', 'CuPy', 'C++', 'Over CuPy', 'At most'], rows }, 'text'));
