// The everyday work in TypeScript. For each line, `WORK SIZE TIMES CALLS`, it prints the median cost of a call in µs.
// Usage: everyday.ts CUBIN
import { randomFillSync, randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { openDevice } from '@gpu/hip-native';
import { median } from '@gpu/report';

const device = await openDevice();
const module = await device.loadModule(readFileSync(process.argv[2]!));
const [empty, spin] = [module.kernel('empty', []), module.kernel('spin', ['u64'])];
const pool = device.createPool();

/** Gives a loop that makes the call so many times. */
async function prepare(work: string, size: number): Promise<(calls: number) => Promise<void>> {
  if (work === 'pool') {
    return async (calls) => {
      while (calls--) (await pool.alloc(size)).dispose();
    };
  }
  const each = await callOf(work, size);
  return async (calls) => {
    while (calls--) await each();
  };
}

async function callOf(work: string, size: number): Promise<() => Promise<unknown>> {
  if (work === 'wait') {
    return () => {
      if (size) spin.launch({ grid: 1, block: 1 }, size);
      else empty.launch({ grid: 1, block: 1 });
      return device.stream.synchronize();
    };
  }
  if (work === 'compile') {
    return async () => {
      const source = `extern "C" __global__ void scale(float* data) { data[threadIdx.x] *= ${randomInt(2 ** 30)}; }`;
      (await device.compile(source)).kernel('scale', ['ptr']);
    };
  }
  const array = randomFillSync(new Uint8Array(size));
  const memory = await device.upload(array);
  if (Buffer.compare(await memory.read(), array) !== 0) throw new Error('The bytes came back changed.');
  if (work === 'write') return () => memory.write(array);
  return work === 'read' ? () => memory.readInto(array) : () => memory.read();
}

const loops = new Map<string, Awaited<ReturnType<typeof prepare>>>();
for await (const line of createInterface({ input: process.stdin })) {
  const [work = '', ...numbers] = line.split(' ');
  const [size = 0, times = 0, calls = 0] = numbers.map(Number);
  const loop = loops.get(line) ?? (await prepare(work, size));
  loops.set(line, loop);
  const costs: number[] = [];
  while (costs.length < times) {
    const start = performance.now();
    await loop(calls);
    costs.push(((performance.now() - start) * 1000) / calls);
  }
  console.log(median(costs));
}
await device.dispose();
