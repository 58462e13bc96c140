// The launch loop in TypeScript. For each line of input it prints the median cost of a launch in µs.
// Usage: launch.ts CUBIN BATCHES LAUNCHES
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { openDevice } from '@gpu/hip-native';
import { median } from '@gpu/report';

const [batches = 0, launches = 0] = process.argv.slice(3).map(Number);
await using device = await openDevice();
const scale = (await device.loadModule(readFileSync(process.argv[2]!))).kernel('scale', [
  'ptr',
  'f32',
  'i32',
]);
const data = await device.alloc(128);

function batch(): number {
  const start = performance.now();
  for (let i = 0; i < launches; i++) scale.launch({ grid: 1, block: 32 }, data, 1, 32);
  return ((performance.now() - start) * 1000) / launches;
}

for await (const _ of createInterface({ input: process.stdin })) {
  const costs: number[] = [];
  while (costs.length < batches) {
    costs.push(batch());
    await device.stream.synchronize();
  }
  console.log(median(costs));
}
