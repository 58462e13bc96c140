import { runChecks } from '@gpu/check';
import { checks } from '@gpu/cotenant';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { judgeExclusion } from '../src/check/judge.js';
import { MI300X } from './topologies.js';

afterEach(() => vi.unstubAllEnvs());

describe.each([
  ['default', 'held 1, 4 and 7 units'],
  ['multi-die', 'held 1, 15 and 18 units'],
])('on the %s model', (model, summary) => {
  const run = async () => {
    vi.stubEnv('GPU_SDK_EMULATOR_MODEL', model);
    return (await runChecks(checks)).results[0];
  };

  it('passes, with the same measurements in every run', async () => {
    const [first, second] = [await run(), await run()];
    expect(first).toMatchObject({ status: 'pass', summary: expect.stringContaining(summary) });
    expect(second.measurements).toEqual(first.measurements);
  });

  it('fails where the dispatcher ignores shared memory', async () => {
    vi.stubEnv('GPU_SDK_EMULATOR_FAULT', 'share-held-units');
    expect(await run()).toMatchObject({ status: 'fail', seen: expect.stringContaining('ran on held units') });
  });
});

describe('the verdict', () => {
  const sound = {
    count: 2,
    chosen: [],
    held: [0, 32],
    withShared: [1, 33],
    withoutShared: [1, 33],
    afterwards: [0, 1, 32, 33],
  };
  const device = (arch, units, sharedPerUnit, sharedReserved, data) => ({
    info: { arch, units, limits: { sharedPerUnit, sharedReserved } },
    data: { sharedBytes: 65536, blocksPerUnit: 1, leftoverBytes: 0, ...data },
  });
  const devices = {
    H100: device('sm_90', 132, 233472, 1024, { sharedBytes: 232448 }),
    MI300X: device('gfx942', 304, 65536, 0, { topology: MI300X }),
    RDNA: device('gfx1100', 48, 131072, 0, { blocksPerUnit: 2 }),
  };
  const judge = (name, trial, data = {}) =>
    judgeExclusion({ ...devices[name].data, trials: [{ ...sound, ...trial }], ...data }, devices[name]);

  it.each([
    ['H100', {}, 'pass', 'are kept out too'],
    ['MI300X', { withoutShared: [0, 1] }, 'pass', 'still run there'],
    ['H100', { held: [0] }, 'fail', 'it landed on 1'],
    ['H100', { withShared: [1, 32] }, 'fail', 'ran on held units: 32'],
    ['MI300X', { withShared: [1, 32] }, 'fail', 'ran on held units: 32'],
    ['RDNA', { withShared: [1, 32] }, 'warn', 'ran on held units: 32'],
    ['H100', { afterwards: [1, 32, 33] }, 'fail', 'nothing ran afterwards on: 0'],
    ['MI300X', { afterwards: [1, 32, 33] }, 'warn', 'nothing ran afterwards on: 0'],
    ['H100', { withShared: [0, 32], disturbance: 'expired' }, 'inconclusive', 'did not stay in place'],
    ['MI300X', { withShared: [0, 32], disturbance: 'moved' }, 'inconclusive', 'did not stay in place'],
    ['MI300X', { withShared: [0, 32], disturbance: 'expired' }, 'warn', 'stalled'],
    ['MI300X', { held: [], disturbance: 'not-resident' }, 'warn', 'stalled'],
  ])('on an %s for %j is %s', (name, trial, status, summary) => {
    const verdict = judge(name, trial);
    expect(verdict).toMatchObject({ status, summary: expect.stringContaining(summary) });
    expect(/gpu check --output/.test(verdict.advice)).toBe(status === 'warn');
  });

  it('gives the pools and the ids that were reached, and no capacity, when a hold stalled', () => {
    const { evidence, measurements } = judge('MI300X', { disturbance: 'expired' });
    expect(evidence[1].table.rows).toEqual([[2, '', '1, 33', '1, 33', '0-1, 32-33', 'expired']]);
    expect(evidence[2].table.rows.at(-1)).toEqual([7, 31, 31, 10, '1888-1897']);
    expect(measurements).not.toHaveProperty('mostUnitsHeld');
  });

  it('is inconclusive where other work hid some of the units', () => {
    const topology = { ...MI300X, units: MI300X.units.slice(16) };
    expect(judge('MI300X', {}, { topology, trials: [] })).toMatchObject({
      status: 'inconclusive',
      seen: 'they ran on 288',
    });
  });

  it('is a skip where no hold fills a unit', () => {
    expect(judge('RDNA', {}, { leftoverBytes: 32768, trials: [] }).status).toBe('skip');
  });
});
