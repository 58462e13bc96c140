import { runChecks } from '@gpu/check';
import { checks } from '@gpu/cotenant';
import { openDevice } from '@gpu/hip-native';
import { deviceTopology } from '@gpu/occupancy/device';
import { expect, it } from 'vitest';

it('passes cotenant.exclusive, with all but one unit of each pool held', async () => {
  const { results, devices } = await runChecks(checks, { device: 0 });
  expect(results).toMatchObject([{ id: 'cotenant.exclusive', status: 'pass' }]);
  await using device = await openDevice();
  const { pools } = await deviceTopology(device);
  expect(results[0].measurements.mostUnitsHeld.value).toBe(devices[0].units - pools.length);
  // From sm_80 every block takes a kilobyte of shared memory, asked for or not.
  const reserved = Number(/^sm_(\d+)/.exec(devices[0].arch)?.[1]) >= 80;
  expect(results[0].measurements.keepsOutKernelsWithoutShared.value).toBe(reserved);
});
