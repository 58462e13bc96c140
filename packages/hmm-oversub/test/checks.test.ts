import { runChecks } from '@gpu/check';
import { checks } from '@gpu/hmm-oversub';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { MODELS } from '../../hip-native/test/emulator/models.js';

afterEach(() => vi.unstubAllEnvs());

async function check(id: string, fault = '', scale = 1) {
  vi.stubEnv('GPU_SDK_EMULATOR_FAULT', fault);
  return (await runChecks(checks, { only: [id], scale })).results[0];
}

it('still overflows when it is scaled down', async () => {
  expect(await check('oversub.managed', '', 0.1)).toMatchObject({
    status: 'pass',
    summary: expect.stringMatching(/2.25 × a budget of 1.598 MiB/),
  });
});

it('reports XNACK as the workers will have it', async () => {
  vi.stubEnv('HSA_XNACK', '0');
  expect((await check('oversub.preflight')).measurements.xnack.value).toBe('on');
});

it('skips oversub.managed where the host is too small for it', async () => {
  vi.stubEnv('GPU_SDK_EMULATOR_MEMORY', '1000GiB');
  expect(await check('oversub.managed')).toMatchObject({
    status: 'skip',
    summary: expect.stringMatching(/needs .* of host memory .* may take only/),
  });
});

describe.each(MODELS)('on the %s model', (model) => {
  beforeEach(() => void vi.stubEnv('GPU_SDK_EMULATOR_MODEL', model));

  it.each(['oversub.preflight', 'oversub.zero-copy', 'oversub.staged'])('passes %s', async (id) => {
    expect((await check(id)).status).toBe('pass');
  });

  it('passes oversub.managed with the device full and every element compared on the host', async () => {
    expect(await check('oversub.managed')).toMatchObject({
      status: 'pass',
      measurements: {
        workers: { value: 2 },
        workingSet: { value: 36 * 2 ** 20 },
        verifiedByHost: { value: 36 * 2 ** 20 },
        peakOnDevice: { value: expect.toSatisfy((bytes) => bytes > 15 * 2 ** 20) },
      },
    });
  });

  it.each([
    ['oversub.preflight', 'fail-allocation', 'fail', /allocation of 1 MiB failed/],
    ['oversub.preflight', 'no-managed-memory', 'warn', /no managed memory/],
    ['oversub.managed', 'no-managed-memory', 'skip', /no managed memory/],
    ['oversub.managed', 'lost-write', 'fail', /worker 0 had 1024 wrong words/],
    ['oversub.managed', 'swap-pages', 'fail', /worker 0 had 2048 wrong words/],
    ['oversub.managed', 'managed-stays-on-host', 'fail', /stayed on the host/],
    ['oversub.managed', 'crash', 'fail', /worker \d \(pid \d+\) crashed .* SIGSEGV/],
    ['oversub.zero-copy', 'lost-mapped-write', 'fail', /1024 wrong words, the first at byte 1572864/],
    ['oversub.zero-copy', 'swap-mapped-pages', 'fail', /2048 wrong words, the first at byte 1572864/],
    ['oversub.staged', 'lost-copy', 'fail', /wrong words/],
    ['oversub.staged', 'swap-copy', 'fail', /wrong words/],
  ])('gives %s under %s the status %s', async (id, fault, status, summary) => {
    expect(await check(id, fault, 0.1)).toMatchObject({ status, summary: expect.stringMatching(summary) });
  });
});
