import { expect, it } from 'vitest';
import { clusterOccupancy } from '../../src/index.js';

const h100 = {
  arch: 'sm_90',
  blockSize: 128,
  registers: 32,
  dynamicShared: 200_000,
  groups: [8, 16, 16, 16, 16, 16, 18, 18, 2, 2, 2, 2],
};
const gfx1250 = { arch: 'gfx1250', blockSize: 128, registers: 16, groups: Array(16).fill(16) };

it('strands the units that complete no cluster', () => {
  const expected = { maxActiveClusters: 15, maxClusterSize: 8, strandedUnits: 12 };
  expect(clusterOccupancy({ ...h100, clusterSize: 8 })).toEqual(expected);
  expect(clusterOccupancy({ ...h100, clusterSize: [2, 2, 2], gridSize: [4, 2, 6] })).toEqual(expected);
  expect(clusterOccupancy({ ...h100, requiredClusterSize: [8, 1, 1] })).toEqual(expected);
  expect(clusterOccupancy({ ...h100, clusterSize: 2 }).strandedUnits).toBe(0);
});

it.each([
  [0, 240],
  [40_960, 128],
  [81_920, 64],
])("gives the figure of AMD's own test for gfx1250 with %i B of LDS", (dynamicShared, maxActiveClusters) => {
  expect(clusterOccupancy({ ...gfx1250, clusterSize: 16, dynamicShared })).toMatchObject({
    maxActiveClusters,
    maxClusterSize: 16,
  });
});

it.each([{ dynamicShared: 400_000 }, { staticShared: 200_000, dynamicShared: 200_000 }])(
  'gives 0, and no error, for %j',
  (shared) => {
    for (const device of [h100, gfx1250]) {
      expect(clusterOccupancy({ ...device, ...shared, clusterSize: 2 })).toMatchObject({
        maxActiveClusters: 0,
        maxClusterSize: 0,
      });
    }
  },
);

it.each([
  [{}, 'invalid-cluster-size'],
  [{ clusterSize: 0 }, 'invalid-cluster-size'],
  [{ clusterSize: [2, 0, 1] }, 'invalid-cluster-size'],
  [{ clusterSize: 17, nonPortable: true }, 'invalid-cluster-size'],
  [{ clusterSize: 4, gridSize: 6 }, 'invalid-cluster-size'],
  [{ clusterSize: [2, 2, 1], gridSize: [4, 1, 1] }, 'invalid-cluster-size'],
  [{ clusterSize: [1, 2, 1], requiredClusterSize: 2 }, 'invalid-cluster-size'],
  [{ clusterSize: 2, arch: 'sm_80' }, 'invalid-cluster-size'],
  [{ clusterSize: 2, blockSize: 1025 }, 'invalid-value'],
  [{ clusterSize: 2, groups: [] }, 'invalid-value'],
  [{ clusterSize: 2, gridSize: -2 }, 'invalid-value'],
])('refuses %j as %s', (change, code) => {
  for (const device of [h100, gfx1250]) {
    expect(() => clusterOccupancy({ ...device, ...change })).toThrow(expect.objectContaining({ code }));
  }
});

it('needs the opt-in for more than 8 blocks on NVIDIA', () => {
  expect(() => clusterOccupancy({ ...h100, clusterSize: 16 })).toThrow('or 16 when non-portable; got 16');
  expect(clusterOccupancy({ ...h100, clusterSize: 16, nonPortable: true }).maxActiveClusters).toBe(7);
});
