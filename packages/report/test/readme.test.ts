import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';

it("runs the README's example", async () => {
  const example = new URL('../examples/own-report.ts', import.meta.url);
  expect(readFileSync(new URL('../README.md', import.meta.url), 'utf8')).toContain(
    readFileSync(example, 'utf8'),
  );
  const { stdout } = await startNode(['--import', 'tsx', example.pathname]).finished;
  expect(stdout).toContain('pass  site.step-time  a step takes 42 ms');
});
