import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';
import { folderOf, healthyNodes } from './report-folder.js';

it("runs the README's example", async () => {
  const example = new URL('../examples/odd-nodes.ts', import.meta.url);
  expect(readFileSync(new URL('../README.md', import.meta.url), 'utf8')).toContain(
    readFileSync(example, 'utf8'),
  );
  const folder = folderOf({ ...healthyNodes(2), 'n3.json': '' });
  const run = await startNode(['--import', 'tsx', example.pathname, folder]).finished;
  expect(run).toMatchObject({ status: 1, stdout: 'error n3 n3.json is empty\n' });
});
