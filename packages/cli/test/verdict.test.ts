import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { gpu } from '../../../tools/testing/cli.js';

const cwd = mkdtempSync(join(tmpdir(), 'gpu-verdict-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const run = (line: string, fault?: string) =>
  gpu(line.split(' '), { cwd, env: { GPU_SDK_BACKEND: 'emulator', GPU_SDK_EMULATOR_FAULT: fault } });

it('says on stderr that a check or comparison failed, if the result went to a file', async () => {
  const check = 'check --only occupancy.blocks';
  expect((await run(`${check} --output a.json`)).stderr).not.toContain('PASS');
  expect((await run(check, 'overreport-occupancy')).stderr).not.toContain('FAIL');
  expect(await run(`${check} --output b.json`, 'overreport-occupancy')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^FAIL: 1 failed/m),
  });
  expect(await run('compare a.json b.json --output c.html')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^REGRESSION: /m),
  });
});

it.each([
  ['oversub --size 2MiB --budget 1MiB --output a.md', 'lost-copy', 1, /wrong word/],
  ['coop --mode least --output a.html', 'serialize-streams', 1, /^fail: coop.streams.least/m],
  ['cotenant sweep --cus 1 --repeats 1 --output b.html -- true', undefined, 4, /^No reliable figure/m],
])('does so for %s', async (line, fault, status, verdict) => {
  expect(await run(line, fault)).toMatchObject({ status, stderr: expect.stringMatching(verdict) });
});
