import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';

it("runs the README's example", async () => {
  const path = fileURLToPath(new URL('../examples/compile.ts', import.meta.url));
  expect(readFileSync(new URL('../README.md', import.meta.url), 'utf8')).toContain(
    readFileSync(path, 'utf8'),
  );
  const { stdout } = await startNode(['--import', 'tsx', path]).finished;
  const [, library] = /^\d+ bytes for hipModuleLoadDataEx in (.*)/.exec(stdout);
  expect(existsSync(library)).toBe(true);
});
