import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, it } from 'vitest';
import { gpu, startNode } from '../../../tools/testing/cli.js';

const cwd = mkdtempSync(join(tmpdir(), 'gpu-tune-'));
afterAll(() => rmSync(cwd, { recursive: true }));
const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const tsx = pathOf('../../../node_modules/tsx/dist/loader.mjs');

const run = (name: string, ...args: string[]) =>
  startNode(['--import', tsx, pathOf(`../examples/${name}`), ...args], { cwd }).finished;

it("runs the README's example", async () => {
  const { stdout } = await run('twice.ts');
  expect(stdout).toMatch(
    /^(blockSize=\d+ ok [\d.]+ ms at occupancy [\d.]+\n){3}blockSize=2048 cannot-launch .*\n$/,
  );
});

it("runs the manual's example of timing", async () => {
  expect((await run('time.ts')).stdout).toMatch(/^[\d.]+ ± [\d.e-]+ ms( \(noisy\))?\n$/);
});

it("runs the manual's example of tuning, whose file gpu report reads", async () => {
  const { stdout, stderr } = await run('matmul.ts', '37');
  expect(stderr).toBe('');
  expect(stdout).toMatch(/variants:? +8 right, 1 cannot launch/);
  expect(await gpu(['report', 'matmul.json'], { cwd })).toMatchObject({ status: 0, stdout });
}, 180_000);
