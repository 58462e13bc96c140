import { expect, it } from 'vitest';
import { gpu } from '../../../tools/testing/cli.js';

// Eight blocks of 256 threads fit on a unit of each. The units that are reached are from docs/amd-dispatch.md.
it.each([
  ['--arch H100 --units 132', 132, undefined],
  ['--arch mi250x --units 110', 110, 96],
  ['--arch mi300x --units 304', 304, 288],
  ['--arch gfx950 --units 256', 256, undefined],
  ['--arch gfx908 --units 120', 120, 90],
  ['--backend emulator', 30, 24],
])('gpu occupancy %s says which cooperative grid cannot hang', async (flags, units, reached) => {
  const line = `occupancy --registers 32 --block-size 256 ${flags}`.split(' ');
  const env = { GPU_SDK_EMULATOR_MODEL: 'multi-die' };
  const { plan } = JSON.parse((await gpu([...line, '--format', 'json'], { env })).stdout).kernels[0];
  expect([plan.cooperativeCapacity, plan.safeCooperativeGrid]).toEqual([8 * units, reached && 8 * reached]);
  const { stdout } = await gpu(line, { env });
  expect(/safe cooperative grid +(\d+)/.exec(stdout)?.[1]).toBe(reached && String(8 * reached));
});
