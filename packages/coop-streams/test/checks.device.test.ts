import { runChecks } from '@gpu/check';
import { checks } from '@gpu/coop-streams';
import { expect, it } from 'vitest';

const IDS = ['too-large', 'streams.least', 'streams.half', 'streams.full', 'grid.getters', 'grid.sync'];

it.each([1, 0.01])('passes all six checks at a scale of %d', async (scale) => {
  const { results } = await runChecks(checks, { device: 0, scale });
  expect(results).toMatchObject(IDS.map((id) => ({ id: `coop.${id}`, status: 'pass' })));
  expect(results[5].measurements.shapes.value > 3).toBe(scale === 1);
});
