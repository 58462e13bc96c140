import assert from 'node:assert/strict';
import { occupancy, readKernels } from '@gpu/occupancy';
import { checks } from '@gpu/occupancy/device';
import { assessKernels, renderOccupancy } from '@gpu/occupancy/report';

async function main(): Promise<void> {
  assert.equal(occupancy({ arch: 'H100', registers: 200, blockSize: 128 }).blocksPerUnit, 2);
  // @ts-expect-error The block size is needed.
  assert.throws(() => occupancy({ arch: 'H100', registers: 200 }), /blockSize/);
  const report = await assessKernels(await readKernels('libkernels.so'));
  assert.match(await renderOccupancy(report, 'html'), /tiled/);
  assert.equal(checks[0]?.id, 'occupancy.blocks');
}

void main().then(() => console.log('done'));
