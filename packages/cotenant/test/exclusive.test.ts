import { runChecks } from '@gpu/check';
import { checks } from '@gpu/cotenant';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { judgeExclusion } from '../src/check/judge.js';

afterEach(() => vi.unstubAllEnvs());

it('fails where the dispatcher ignores shared memory', async () => {
  vi.stubEnv('GPU_SDK_EMULATOR_FAULT', 'share-held-units');
  const { results } = await runChecks(checks);
  expect(results).toMatchObject([{ status: 'fail', seen: expect.stringContaining('ran on held units') }]);
});

describe('the verdict', () => {
  const sound = {
    count: 2,
    held: [0, 32],
    withShared: [1, 33],
    withoutShared: [1, 33],
    afterwards: [0, 1, 32, 33],
    disturbed: false,
  };
  const shape = { sharedBytes: 65536, blocksPerUnit: 1, leftoverBytes: 0 };

  it.each([
    [{}, 'pass', 'are kept out too'],
    [{ withoutShared: [0, 1] }, 'pass', 'still run there'],
    [{ held: [0] }, 'fail', 'it landed on 1'],
    [{ withShared: [1, 32] }, 'fail', 'ran on held units: 32'],
    [{ afterwards: [1, 32, 33] }, 'fail', 'nothing ran afterwards on: 0'],
    [{ withShared: [0, 32], disturbed: true }, 'inconclusive', 'did not stay in place'],
  ])('for %j is %s', (change, status, summary) => {
    const verdict = judgeExclusion({ ...shape, trials: [{ ...sound, ...change }] });
    expect(verdict).toMatchObject({ status, summary: expect.stringContaining(summary) });
  });

  it('is a skip where no hold fills a unit', () => {
    expect(judgeExclusion({ ...shape, leftoverBytes: 32768, trials: [] }).status).toBe('skip');
  });
});
