import { defineCheck, runChecks, type RunOptions } from '@gpu/check';
import { afterEach, expect, it, vi } from 'vitest';
import { levelled, nosy, raced, timed, together } from './sample-checks.js';

afterEach(() => vi.unstubAllEnvs());

it.each<[RunOptions, string, string | undefined]>([
  [{}, 'passive undefined', 'quick'],
  [{ level: 'passive' }, 'passive', 'passive'],
  [{ level: 'full' }, 'passive undefined full', 'full'],
  [{ only: ['level.b'] }, 'burn', undefined],
  [{ only: ['level'], level: 'full' }, 'passive undefined full', 'full'],
])('with %j runs the checks of the levels: %s', async (options, levels, recorded) => {
  const { results, level, only } = await runChecks(levelled, options);
  expect(results.map(({ id }) => id.slice(6)).join(' ')).toBe(levels);
  expect([level, only]).toEqual([recorded, options.only]);
});

it('never lets --only reach past a level that was named', async () => {
  await expect(runChecks(levelled, { level: 'passive', only: ['level.burn'] })).rejects.toThrow(
    "only must be the start of a check's id at the level passive (level.passive)",
  );
  await expect(runChecks(levelled, { level: 'deep' as never })).rejects.toThrow(
    'level must be one of passive,',
  );
  expect(() => defineCheck({ ...raced, siblingFloors: { speed: 80 } })).toThrow(
    'siblingFloors.speed of raced',
  );
});

it('gives a passive check no device', async () => {
  const { results } = await runChecks([levelled[1], levelled[0], nosy]);
  expect(results.map(({ summary }) => summary)).toEqual([
    '1',
    '0',
    'nosy is passive, so it has no device to use.',
  ]);
});

it("adds a check's duration to its timeout", async () => {
  const seen = async (options: RunOptions) =>
    (await runChecks([timed], { level: 'burn', ...options })).results[0]!.summary;
  expect(await seen({})).toBe('7000 67000');
  expect(await seen({ timeoutMs: 20_000, options: { durationMs: 600_000 } })).toBe('600000 620000');
  await expect(seen({ options: { durationMs: '5m' } })).rejects.toThrow('options.durationMs must be');
});

it('measures all devices at once after their own checks, and gives each its own result', async () => {
  vi.stubEnv('GPU_SDK_EMULATOR_DEVICES', '4');
  const { results } = await runChecks([together, levelled[1]], { level: 'full' });
  expect(results.slice(4)).toMatchObject([
    { device: 0, status: 'pass', summary: '0 among 0,2,3', suspectUnits: [0] },
    { device: 1, status: 'skip' },
    { device: 2, status: 'error', summary: 'this one broke' },
    { device: 3, status: 'pass', summary: '3 among 0,2,3', suspectUnits: [3] },
  ]);
  const crashed = await runChecks([together], { level: 'full', options: { crash: true } });
  expect(crashed.results[3]!.summary).toBe('on 4 GPUs at once: its process crashed (SIGKILL)');
});

it.each([
  ['70 100 101', 'fail pass pass'],
  ['100 85 100', 'pass pass pass'],
  ['100 70', 'pass fail'],
  ['50 50 100 100', 'fail fail pass pass'],
  ['100 100 200', 'warn warn pass'],
  ['67 67 100 67', 'warn warn pass warn'],
  ['100 100 130~', 'pass pass pass'],
  ['6/8 25/32', 'pass pass'],
  ['6/32 25/32', 'fail pass'],
  ['6/8 25', 'fail pass'],
  ['70 100~ 99 101', 'fail pass pass pass'],
  ['70~ 100 100', 'pass pass pass'],
  ['70? 100 100', 'inconclusive pass pass'],
  ['70 100? 100?', 'pass inconclusive inconclusive'],
])('holds the speeds %s against their siblings: %s', async (speeds, expected) => {
  vi.stubEnv('GPU_SDK_EMULATOR_DEVICES', String(speeds.split(' ').length));
  const announced: string[] = [];
  const { results } = await runChecks([raced], {
    level: 'full',
    options: { speeds },
    onEvent: (event) => event.type === 'result' && announced.push(event.result.status),
  });
  expect(results.map(({ status }) => status).join(' ')).toBe(expected);
  expect(announced.join(' ')).toBe(expected);
  if (speeds === '70 100 101') expect(results[0]!.seen).toBe('speed is 70 ± 1, against 100 on 2 like GPUs');
});
