import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';

const example = new URL('../examples/slowdown.ts', import.meta.url);

it("runs the README's example", async () => {
  expect(readFileSync(new URL('../README.md', import.meta.url), 'utf8')).toContain(
    readFileSync(example, 'utf8'),
  );
  const { status, stdout } = await startNode(['--import', 'tsx', fileURLToPath(example)]).finished;
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Holding units \d+, \d+\n[^]*slowdown +ideal/);
});
