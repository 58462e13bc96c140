import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

it.each([
  ['predict.ts', "2 [ 'registers' ]\n168 registers or fewer: 3 blocks\n{ blockSize: 256, minGridSize: 132 }"],
  ['worst-kernels.ts', 'tiled on sm_90: occupancy is 25%, below the floor of 50%'],
  ['live-device.ts', '2 groups of units hold 64 blocks at once'],
])("runs the README's %s", async (name, output) => {
  const example = path(`../examples/${name}`);
  expect(readFileSync(path('../README.md'), 'utf8')).toContain(readFileSync(example, 'utf8'));
  const { stdout } = await startNode(['--import', 'tsx', example, path('fixtures/kernels.sm_90.cubin')])
    .finished;
  expect(stdout).toContain(output);
});
