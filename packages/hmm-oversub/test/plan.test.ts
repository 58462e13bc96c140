import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { managedCheck, managedWorkload } from '../src/checks/managed.js';
import { judgePreflight } from '../src/checks/preflight.js';
import { makePlan } from '../src/plan/plan.js';
import { resolveWorkload } from '../src/workload.js';
import { amd, GiB, machine, MiB } from './machine.js';

const plan = (options, changes?) => makePlan(resolveWorkload(options), machine(changes));
const refusal = (code: string, message: RegExp) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) });
const managed = { strategy: 'managed', allowManaged: true };
const EXCLUSIVE = { info: { singleProcess: true, modes: { computeMode: 'exclusive-process' } } };

describe('a plan', () => {
  it('keeps what fits on the device and pins the rest', () => {
    const { totalBytes, deviceBytes, pinnedBytes, layout } = plan({ size: '90GiB', budget: '64GiB' });
    expect([totalBytes, deviceBytes, layout.chunkBytes]).toEqual([90 * GiB, 64 * GiB, 64 * MiB]);
    expect(pinnedBytes).toBe(26 * GiB + 256 * MiB);
  });

  it('takes a ratio of the budget where there is one, and else of the device', () => {
    expect(plan({ ratio: 1.5 }).totalBytes).toBe(120 * GiB);
    expect(plan({ ratio: 1.5, budget: '2GiB' }).totalBytes).toBe(3 * GiB);
  });

  it('never takes more than is free on either side, contexts included', () => {
    const options = fc.record({
      strategy: fc.constantFrom('staged', 'zero-copy'),
      ratio: fc.double({ min: 0.001, max: 1.7, noNaN: true }),
      workers: fc.integer({ min: 1, max: 16 }),
    });
    fc.assert(
      fc.property(options, (chosen) => {
        const { totalBytes, layout, deviceBytes, pinnedBytes } = plan(chosen);
        expect((layout.residentBytes + layout.overflowBytes) * chosen.workers).toBe(totalBytes);
        expect(totalBytes).toBeGreaterThanOrEqual(chosen.ratio * 80 * GiB);
        expect(deviceBytes + (chosen.workers - 1) * 512 * MiB).toBeLessThan(79.5 * GiB);
        expect(pinnedBytes + chosen.workers * 200 * MiB).toBeLessThan(100 * GiB);
      }),
      { seed: 7 },
    );
  });

  it.each([
    [
      { size: '200GiB' },
      {},
      'not-enough-host-memory',
      /needs 121\.\d GiB .* only 92 GiB \(100 GiB is available by MemAvailable/,
    ],
    [{ ratio: 1.3, hostLimit: '8GiB' }, {}, 'not-enough-host-memory', /only 8 GiB \(the host limit/],
    [
      { ratio: 1.1 },
      { pinned: { bytes: GiB, source: 'ulimit -l' } },
      'pinned-limit',
      /pins 9\.\d+ GiB.* 1 GiB that ulimit -l/,
    ],
    [{ budget: '80GiB' }, {}, 'not-enough-device-memory', /budget is 80 GiB, but 79.5 GiB/],
    [{ workers: 200 }, {}, 'not-enough-device-memory', /200 workers \(512 MiB each\)/],
    [{ ...managed, ratio: 1.2 }, {}, 'not-enough-host-memory', /96 GiB of data/],
    [{ ratio: 1.2 }, { info: { memoryFromHost: true } }, 'not-enough-host-memory', /96\.\d+ GiB of data/],
    [{ strategy: 'managed' }, {}, 'managed-not-allowed', /--allow-managed/],
    [
      { strategy: 'managed' },
      { info: { emulated: true, privateToProcess: true } },
      'managed-not-allowed',
      /--allow-managed/,
    ],
    [{ workers: 2 }, EXCLUSIVE, 'invalid-argument', /exclusive-process mode, so 2 workers cannot share it/],
    [managed, { capabilities: { managedForbidden: true } }, 'managed-not-allowed', /GPU_SDK_FORBID_MANAGED/],
    [managed, { capabilities: { managedMemory: false } }, 'cannot-oversubscribe', /no managed memory/],
    [managed, amd('gfx906:xnack+'), 'cannot-oversubscribe', /gfx906 cannot/],
    [managed, amd('gfx908:xnack+'), 'cannot-oversubscribe', /gfx908 cannot/],
    [managed, { wsl: true }, 'cannot-oversubscribe', /WSL2/],
    [{ ...managed, ratio: 0.5, prefetch: true }, { wsl: true }, 'cannot-oversubscribe', /WSL2/],
  ])('refuses %j on %j', (options, changes, code, message) => {
    expect(() => plan(options, changes)).toThrow(refusal(code, message));
  });

  it('warns of XNACK, of shared memory and of a busy device', () => {
    expect(plan(managed, amd('gfx942:xnack-')).warnings[0]).toMatch(/XNACK is off/);
    expect(plan({ ratio: 0.5 }, { capabilities: { integrated: true } }).warnings[0]).toMatch(
      /shares the host's memory/,
    );
    expect(plan({}, { freeDeviceBytes: 50 * GiB }).warnings[0]).toMatch(
      /30 GiB of device memory is already in use/,
    );
    expect(plan({ workers: 2 }, { info: { privateToProcess: true } }).warnings[0]).toMatch(
      /device of its own/,
    );
    expect(plan({ workers: 2 }).warnings).toEqual([]);
    expect(plan({}).warnings).toEqual([]);
  });

  it.each([
    [{ computeMode: 'exclusive-process' }, /exclusive-process mode/],
    [{ mig: '1g.10gb', mps: true }, /MIG 1g.10gb, MPS/],
    [{ computePartition: 'CPX', memoryPartition: 'NPS4' }, /CPX.*NPS4/],
  ])('names the modes %j, and warns of none', (modes, names) => {
    expect(plan({}, { info: { modes } })).toMatchObject({
      notes: [expect.stringMatching(names)],
      warnings: [],
    });
  });

  it('announces a kernel that may outlast a watchdog', () => {
    const warnings = (options) => plan(options, { info: { modes: { watchdog: true } } }).warnings.join(' ');
    expect(warnings({ ...managed, access: 'random' })).toMatch(/outlast the watchdog/);
    expect(warnings(managed)).not.toMatch(/outlast/);
    expect(warnings({ strategy: 'zero-copy' })).toMatch(/kept short/);
    expect(warnings({})).toBe('');
  });

  it.each([
    [{ ratio: 1.1, size: '1GiB' }, /either a ratio or a size/],
    [{ access: 'random' }, /staged .* no random access/],
    [{ stride: 4096 }, /needs strided access/],
    [{ strategy: 'zero-copy', access: 'strided', stride: 1000 }, /stride must be a multiple of 512/],
    [{ prefetch: true }, /need the managed strategy/],
    [{ size: 'lots' }, /size must be/],
    [{ size: 0 }, /size must be at least 1/],
    [{ ratio: NaN }, /ratio must be/],
    [{ workers: 0 }, /workers must be an integer from 1 to 1024; got 0/],
    [{ allowManaged: 'no' }, /allowManaged must be/],
  ])('refuses the workload %j', (options, message) => {
    expect(() => resolveWorkload(options)).toThrow(refusal('invalid-argument', message));
  });
});

describe('oversub.preflight', () => {
  it.each([
    [{}, 'pass', /can work, with up to 92 GiB/],
    [amd('gfx942:sramecc+:xnack+'), 'pass', /can work/],
    [{ capabilities: { managedForbidden: true } }, 'pass', /managed memory is forbidden/],
    [amd('gfx942:sramecc+:xnack-'), 'warn', /XNACK is off/],
    [amd('gfx1100'), 'warn', /gfx1100 has no XNACK/],
    [amd('gfx908:xnack+'), 'warn', /gfx908 cannot/],
    [{ wsl: true }, 'warn', /WSL2/],
    [{ capabilities: { concurrentManagedAccess: false } }, 'warn', /no concurrent managed access/],
    [{ capabilities: { integrated: true } }, 'warn', /shares the host's memory/],
  ])('judges %j', (changes, status, summary) => {
    expect(judgePreflight({ survey: machine(changes) })).toMatchObject({
      status,
      summary: expect.stringMatching(summary),
    });
  });

  it.each([
    [40 * GiB, 'fail', /no strategy can work/],
    [6 * MiB, 'inconclusive', /the GPU is busy/],
  ])('judges a refused allocation with %d bytes free as %s', (freeDeviceBytes, status, summary) => {
    expect(judgePreflight({ survey: machine({ freeDeviceBytes }), refusal: 'No room.' })).toMatchObject({
      status,
      summary: expect.stringMatching(summary),
    });
  });
});

describe('oversub.managed', () => {
  it('has ten more workers of 1 GiB than the device has GiB, and fewer for a small one', () => {
    expect(managedWorkload(64 * GiB, 1)).toEqual({ workers: 74, size: 74 * GiB });
    expect(managedWorkload(2 * GiB, 1)).toEqual({ workers: 4, size: 4 * GiB });
    expect(managedWorkload(16 * MiB, 1)).toEqual({ workers: 2, size: 36 * MiB });
    expect(managedWorkload(2 * GiB, 1 / 256)).toEqual({ workers: 2, size: 18 * MiB, budget: 8 * MiB });
  });

  it.each([
    [{}, false, /--allow-managed/],
    [{ capabilities: { managedForbidden: true } }, true, /GPU_SDK_FORBID_MANAGED/],
    [{ capabilities: { managedMemory: false } }, true, /no managed memory/],
    [amd('gfx906'), true, /gfx906/],
    [EXCLUSIVE, true, /exclusive-process mode/],
  ])('is skipped on %j', (changes, allowManaged, reason) => {
    expect(managedCheck.skip({ info: machine(changes).info, options: { allowManaged } })).toMatch(reason);
  });
});
