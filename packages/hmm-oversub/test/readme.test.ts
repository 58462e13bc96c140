import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';

it("runs the README's example", async () => {
  const example = fileURLToPath(new URL('../examples/stage.ts', import.meta.url));
  expect(readFileSync(new URL('../README.md', import.meta.url), 'utf8')).toContain(
    readFileSync(example, 'utf8'),
  );
  const { stdout } = await startNode(['--import', 'tsx', example]).finished;
  expect(stdout).toBe('Float32Array(3) [ 2, 4, 6 ]\n');
});
