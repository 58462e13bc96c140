import { runChecks } from '@gpu/check';
import { checks } from '@gpu/cotenant';
import { expect, it } from 'vitest';

it('passes cotenant.exclusive, with all but one unit held', async () => {
  const { results, devices } = await runChecks(checks, { device: 0 });
  expect(results).toMatchObject([{ id: 'cotenant.exclusive', status: 'pass' }]);
  expect(results[0].measurements.mostUnitsHeld.value).toBe(devices[0].units - 1);
  // From sm_80 every block takes a kilobyte of shared memory, asked for or not.
  const reserved = Number(/^sm_(\d+)/.exec(devices[0].arch)?.[1]) >= 80;
  expect(results[0].measurements.keepsOutKernelsWithoutShared.value).toBe(reserved);
});
