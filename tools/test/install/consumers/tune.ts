import assert from 'node:assert/strict';
import { tune, tuningKind } from '@gpu/tune';

async function main(): Promise<void> {
  // No compiler is needed for this answer, but the tuner's own process and the kernel that it times with are.
  const tuning = await tune({
    source: 'extern "C" __global__ void one(int* out) { *out = 1; }',
    kernel: 'one',
    signature: ['ptr'],
    arguments: [{ type: 'i32', expected: Int32Array.of(1) }],
    defines: { ITEMS: [1] },
    blockSizes: [2048],
    launch: ({ ITEMS, blockSize }) => ({ grid: ITEMS * blockSize }),
  });
  assert.equal(tuning.variants[0]?.reason, 'a block may have 1024 threads, not 2048');
  assert.equal(tuningKind.exitStatus(tuning), 1);
}

void main().then(() => console.log('done'));
