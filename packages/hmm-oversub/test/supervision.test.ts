import { runOversub, sweepOversub } from '@gpu/hmm-oversub';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { isRunning } from '../../../tools/testing/processes.js';

afterEach(() => vi.unstubAllEnvs());
const small = { budget: '2MiB', ratio: 2, passes: 2 };

/** Runs three workers, and does something to the second once the passes have begun. */
async function disturbed(act: (pid: number) => void, options = {}) {
  let pids;
  const onProgress = (now) => {
    if (now.phase === 'running passes' && !pids) act((pids = now.pids)[1]);
  };
  const run = await runOversub({ ...small, workers: 3, passes: 100_000, onProgress, ...options });
  expect(pids.map(isRunning)).toEqual([false, false, false]);
  expect(run.throughput).toBeUndefined();
  return { ...run.results[0], pid: pids[1] };
}

describe('a run', () => {
  it('names a killed worker, and ends the rest', async () => {
    const { status, summary, pid } = await disturbed((victim) => process.kill(victim, 'SIGKILL'));
    expect([status, summary]).toEqual([
      'fail',
      `Worker 1 (pid ${pid}) crashed while running passes: it ended with SIGKILL.`,
    ]);
  });

  it('names a hung worker, and ends the rest', async () => {
    const { status, summary, pid } = await disturbed((victim) => process.kill(victim, 'SIGSTOP'), {
      timeoutMs: 4000,
    });
    expect([status, summary]).toEqual([
      'fail',
      `Worker 1 (pid ${pid}) hung while running passes: it made no progress for 4 s.`,
    ]);
  });

  it('names a worker whose kernel never ends', async () => {
    vi.stubEnv('GPU_SDK_EMULATOR_FAULT', 'hang');
    expect((await runOversub({ ...small, timeoutMs: 1000 })).observed.failure).toMatchObject({
      worker: 0,
      kind: 'hung',
    });
  });

  it('names a worker that cannot allocate', async () => {
    vi.stubEnv('GPU_SDK_EMULATOR_FAIL', 'hipMallocManaged:1:2');
    const { results, observed } = await runOversub({ ...small, strategy: 'managed' });
    const [{ status, summary }] = results;
    expect(status).toBe('fail');
    expect(observed.failure).toMatchObject({ code: 'out-of-memory', driverStatus: 2 });
    expect(summary).toMatch(/^Worker 0 \(pid \d+\) failed to allocate: No room for 4194304 bytes/);
  });

  it('is inconclusive when it is aborted', async () => {
    const stop = new AbortController();
    expect((await disturbed(() => stop.abort(), { signal: stop.signal })).status).toBe('inconclusive');
  });

  it.each([
    ['lost-write', {}, 1024],
    ['swap-pages', {}, 2048],
    ['swap-pages', { readOnly: true, access: 'random' }, 2048],
  ])('finds %s in each worker, with %j', async (fault, options, badWords) => {
    vi.stubEnv('GPU_SDK_EMULATOR_FAULT', fault);
    const run = await runOversub({ ...small, strategy: 'managed', workers: 2, ...options });
    const page = { badWords, firstBadOffset: 2 ** 20 };
    expect(run.observed.damage).toMatchObject([
      { worker: 0, ...page },
      { worker: 1, ...page },
    ]);
    expect([run.results[0].status, run.throughput]).toEqual(['fail', undefined]);
  });

  it('says that it was the host that misread, where only a copy back to it was wrong', async () => {
    vi.stubEnv('GPU_SDK_EMULATOR_FAULT', 'lost-copy');
    const { results } = await runOversub({ ...small, ratio: 0.5 });
    expect(results[0]).toMatchObject({
      status: 'fail',
      seen: expect.stringMatching(/^The host read another/),
    });
  });

  it('finds a lost write that lies between the samples of the host', async () => {
    vi.stubEnv('GPU_SDK_EMULATOR_FAULT', 'lost-mapped-write');
    const { observed } = await runOversub({
      strategy: 'zero-copy',
      size: '66MiB',
      budget: '2MiB',
      passes: 1,
    });
    expect(observed.verified.hostBytes).toBe(10 * 2 ** 20);
    expect(observed.damage).toMatchObject([
      { badWords: 1024, firstBadOffset: 34 * 2 ** 20, seen: 0, foundBy: 'device' },
    ]);
  });

  it.each([
    { advise: true },
    { prefetch: true },
    { advise: true, prefetch: true, access: 'strided', readOnly: true },
  ])('fills the device with managed pages under %j', async (hints) => {
    const { results, observed } = await runOversub({ ...small, strategy: 'managed', ...hints });
    expect(results[0].status).toBe('pass');
    expect(observed.peak.takenBytes).toBeGreaterThan(0.9 * 2 ** 21);
  });
});

describe('a sweep', () => {
  const points = ({ series }) =>
    Object.fromEntries(
      series
        .filter((curve) => !curve.reference)
        .map((curve) => [curve.name, curve.points.map(({ status }) => status)]),
    );

  it('skips what is too large, and never calls a strategy with wrong data best', async () => {
    vi.stubEnv('GPU_SDK_EMULATOR_FAULT', 'lost-mapped-write');
    const sweep = await sweepOversub({ budget: '2MiB', passes: 2, ratios: [500, 2], hostLimit: '200MiB' });
    expect(points(sweep), JSON.stringify(sweep.series)).toEqual({
      staged: ['ok', 'skip'],
      'zero-copy': ['fail', 'skip'],
      managed: ['ok', 'skip'],
    });
    expect(sweep.details.best).toHaveLength(1);
    expect(sweep.details.best[0].names).not.toContain('zero-copy');
  });

  it('fails a point whose run fails although its data is right', async () => {
    vi.stubEnv('GPU_SDK_EMULATOR_FAULT', 'managed-stays-on-host');
    const sweep = await sweepOversub({ budget: '2MiB', passes: 1, ratios: [2], strategies: ['managed'] });
    expect(sweep.series[0].points).toMatchObject([
      { status: 'fail', note: expect.stringMatching(/stayed on the host/) },
    ]);
  });

  it('says why it left managed memory out', async () => {
    vi.stubEnv('GPU_SDK_EMULATOR_FAULT', 'no-managed-memory');
    const { findings } = await sweepOversub({ budget: '2MiB', passes: 1, ratios: [2] });
    expect(findings).toContain('The managed strategy was not tried. The device has no managed memory.');
  });

  it('keeps the points that it has when it is aborted', async () => {
    const stop = new AbortController();
    const onProgress = ({ point }) => point === 1 && stop.abort();
    const sweep = await sweepOversub({
      budget: '2MiB',
      passes: 2,
      ratios: [2, 3],
      signal: stop.signal,
      onProgress,
    });
    expect([sweep.interrupted, points(sweep)]).toEqual([true, { staged: ['ok'] }]);
  });
});
