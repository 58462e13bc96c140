import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { renderDocument } from '@gpu/report';
import { tuningKind } from '@gpu/tune';
import { afterAll, expect, it } from 'vitest';
import { gpu } from '../../../tools/testing/cli.js';
import { HOSTILE, sampleDevice } from '../../../tools/testing/sample-documents.js';
import { contenders, ranked, timeOf } from '../src/ranking.js';

const folder = mkdtempSync(join(tmpdir(), 'gpu-tuning-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Made-up variants: a median and a spread in ms, or a status. */
function variantsOf(...outcomes) {
  return outcomes.map((outcome, at) => ({
    name: `V=${at}`,
    defines: { V: at },
    grid: [1],
    block: [64],
    dynamicShared: 0,
    fastest: false,
    ...(typeof outcome === 'string'
      ? { status: outcome, reason: HOSTILE }
      : { status: 'ok', time: { medianMs: outcome[0], spreadMs: outcome[1], runs: 10, quiet: true } }),
  })) as never[];
}

const tuningOf = (...outcomes) => ({
  schemaVersion: 1 as const,
  kind: 'tuning' as const,
  host: { name: 'gpu01' },
  device: sampleDevice(),
  kernel: 'k',
  arguments: ['f32[10]'],
  flushCache: false,
  variants: ranked(variantsOf(...outcomes)),
  warnings: [],
});

let files = 0;
function stored(tuning) {
  const path = join(folder, `${files++}.json`);
  writeFileSync(path, JSON.stringify(tuning));
  return path;
}

// prettier-ignore
const CONCLUSIONS = [
  ['PASS: V=1 is the fastest, at 1 ms', 0, [[1.03, 0], [1, 0]]],
  ['PASS: 2 variants tie within the noise, from 1 ms: V=1; V=0', 0, [[1.015, 0], [1, 0], [2, 0]]],
  ['PASS: 2 variants tie within the noise, from 1 ms: V=0; V=1', 0, [[1, 0.03], [1.1, 0.03]]],
  ['PASS: 2 variants tie within the noise, from 4 µs: V=0; V=1', 0, [[0.004, 0], [0.0049, 0]]],
  ['PASS: V=2 is the only right variant, at 1 ms. 1 variant failed', 0, ['wrong', 'cannot-launch', [1, 0]]],
  ['FAIL: no variant gave the right result', 1, ['wrong', 'compile-failed']],
] as const;

it.each(CONCLUSIONS)('concludes %s', (line, status, outcomes) => {
  const tuning = tuningOf(...outcomes);
  expect(renderDocument(tuningKind, tuning, 'text').trimEnd().split('\n').at(-1)).toBe(line);
  expect(tuningKind.exitStatus(tuning)).toBe(status);
});

it('calls no win where the timings of a variant disagree by as much', () => {
  const timing = (medianMs) => ({
    medianMs,
    spreadMs: 0,
    samplesMs: [medianMs],
    quiet: true,
    queuedAhead: true,
  });
  const time = timeOf([timing(0.9), timing(1.1)]);
  expect(time).toMatchObject({ medianMs: 1, runs: 2, quiet: false });
  const variants = ranked(variantsOf([time.medianMs, time.spreadMs], [1.1, 0]));
  expect(variants.map(({ fastest }) => fastest)).toEqual([true, true]);
});

it('times again those near the best, and those too noisy to rule out', () => {
  const again = contenders(variantsOf([1.2, 0], [1.3, 0], [1, 0], [2, 0.5], 'wrong'));
  expect(again.map(({ name }) => name)).toEqual(['V=2', 'V=0', 'V=3']);
});

it('is read by gpu report, and keeps a reason as text', async () => {
  const path = stored(tuningOf([2, 0.01], 'wrong', [1, 0.01]));
  const [csv, page] = await Promise.all(
    ['csv', 'html'].map((format) => gpu(['report', path, '--format', format])),
  );
  expect(csv.stdout).toMatch(
    /^V,grid,block,status,fastest,medianMs,spreadMs,.*\r?\n2,1,64,ok,true,1,0.01,.*\r?\n0,1,64,ok,false,2,/,
  );
  expect(page.stdout).toContain('V=2 is the fastest');
  expect(page.stdout).not.toContain('<img');
});

it('is compared by gpu compare, beyond the noise alone', async () => {
  const old = stored(tuningOf([1, 0.01], [2, 0.01], [3, 0.01], [4, 0.01]));
  const next = stored(tuningOf([1.5, 0.01], [2.05, 0.01], 'wrong'));
  const { status, stdout } = await gpu(['compare', old, next, '--format', 'json']);
  expect(JSON.parse(stdout).changes.map(({ what, effect }) => `${what}: ${effect}`)).toEqual([
    'best time: regression',
    'V=0 time: regression',
    'V=2: regression',
  ]);
  expect(status).toBe(1);
});

it('is not compared with a tuning of other work', () => {
  const tuning = tuningOf([1, 0]);
  for (const change of [{ arguments: ['f32[20]'] }, { flushCache: true }])
    expect(() => tuningKind.compare(tuning, { ...tuning, ...change }, {})).toThrow('time different work');
});
