import { partition, sweep } from '@gpu/cotenant';
import { openDevice } from '@gpu/hip-native';
import { afterAll, beforeAll, expect, it } from 'vitest';

const SOURCE = `#include <gpu/prelude.h>
  extern "C" __global__ void where(unsigned* units) {
    if (threadIdx.x == 0) units[blockIdx.x] = gpu::unit_id();
    gpu::sleep(50000);
  }`;

let device, where;
beforeAll(async () => {
  device = await openDevice();
  where = (await device.compile(SOURCE)).kernel('where', ['ptr']);
});
afterAll(() => device.dispose());

async function unitsOn(stream) {
  const grid = 40 * device.info.units;
  using ids = await device.alloc(4 * grid);
  where.launch({ grid, block: 1, stream }, ids);
  return [...new Set(await ids.readAs(Uint32Array, { stream }))].sort((a, b) => a - b);
}

it.each([1, 4, 5])(
  'keeps a stream off at least %i units, and says which, and any rounding',
  async (units) => {
    const warnings = [];
    using part = await partition(device, { units, onWarning: (text) => warnings.push(text) });
    expect(part.lost.length).toBeGreaterThanOrEqual(units);
    expect(warnings).toEqual(
      part.lost.length === units ? [] : [expect.stringContaining(`lacks ${part.lost.length}`)],
    );
    expect(await unitsOn(part.stream)).toEqual(part.units);
    expect(await unitsOn(device.stream)).toEqual([...part.units, ...part.lost].sort((a, b) => a - b));
    expect(part.units.length + part.lost.length).toBe(device.info.units);
  },
);

it('refuses to leave no unit', async () => {
  await expect(partition(device, { units: device.info.units })).rejects.toMatchObject({
    code: 'too-many-units',
  });
  await expect(partition(device, { units: 0 })).rejects.toThrow('units must be an integer from 1');
});

it('gives the workload of a sweep the stream of each partition', async () => {
  const options = { counts: [4], methods: ['partition'], repeats: 2, onWarning() {} };
  const { series } = await sweep(device, async ({ stream }) => (await unitsOn(stream)).length, options);
  const [baseline, point] = series[0].points;
  expect([series[0].name, baseline.median, point.median]).toEqual([
    'partition',
    device.info.units,
    device.info.units - point.x,
  ]);
});
