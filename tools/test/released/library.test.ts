import { rmSync } from 'node:fs';
import { afterAll, describe, expect, it } from 'vitest';
import { createProject, recorded } from './project.js';

const project = createProject();
afterAll(() => rmSync(project.folder, { recursive: true }));

/** What a recorded value demands of today's: the same, except that a list or an object may have more. */
function atLeast(value: unknown): unknown {
  if (Array.isArray(value)) return expect.arrayContaining(value);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, atLeast(item)]));
}

describe.each(['import', 'require'])('by %s', (how) => {
  it('every entry point has its released exports, and each list its released members', async () => {
    const released = recorded('exports');
    expect(await project.program('exports.mjs', how, ...Object.keys(released))).toMatchObject(
      atLeast(released) as object,
    );
  });

  it('each mistake throws an error of its released name, code and class', async () => {
    expect(await project.program('mistakes.mjs', how)).toMatchObject(atLeast(recorded('mistakes')) as object);
  });
});

it('lets a program construct the two errors, and tell them apart', () => {
  const { InputError } = project.require('@gpu/report');
  const { GpuError } = project.require('@gpu/hip-native');
  const cause = new Error('the cause');
  const input = new InputError('site-mistake', 'a message', { cause });
  expect([input.name, input.code, input.message, input.cause]).toEqual([
    'InputError',
    'site-mistake',
    'a message',
    cause,
  ]);
  const details = {
    call: 'hipMalloc',
    status: 2,
    statusName: 'hipErrorOutOfMemory',
    remedy: 'Free some.',
    log: 'a log',
  };
  const device = new GpuError('out-of-memory', 'a reason', { ...details, cause });
  expect(device).toMatchObject({ name: 'GpuError', code: 'out-of-memory', reason: 'a reason', ...details });
  expect(device.cause).toBe(cause);
  expect([input instanceof GpuError, device instanceof InputError]).toEqual([false, false]);
  expect([cause instanceof GpuError, cause instanceof InputError]).toEqual([false, false]);
});

it('keeps the meaning of sizes, statistics, statuses and host lists', () => {
  const report = project.require('@gpu/report');
  expect(['48KiB', '1.5 GiB', '100', 7].map((size) => report.parseSize(size))).toEqual([
    49_152,
    1.5 * 2 ** 30,
    100,
    7,
  ]);
  expect([report.median([1, 9, 3, 5]), report.quantile([0, 10], 0.25)]).toEqual([4, 2.5]);
  expect(report.robustSpread([1, 2, 3, 4, 100])).toBeCloseTo(1.4826, 3);
  const statusOf = (...statuses: string[]) =>
    report.exitStatus({ results: statuses.map((status) => ({ status })) });
  expect([
    statusOf('pass', 'warn', 'skip'),
    statusOf('fail', 'inconclusive'),
    statusOf('error'),
    statusOf('skip'),
    statusOf('pass', 'inconclusive'),
  ]).toEqual([0, 1, 1, 3, 4]);
  expect(report.worstStatus(['pass', 'inconclusive', 'warn'])).toBe('inconclusive');
  const { expandNodes, compressNodes } = project.require('@gpu/fleet');
  expect(expandNodes('gpu[08-10],login')).toEqual(['gpu08', 'gpu09', 'gpu10', 'login']);
  expect(compressNodes(['gpu08', 'gpu09', 'gpu10'])).toBe('gpu[08-10]');
});
