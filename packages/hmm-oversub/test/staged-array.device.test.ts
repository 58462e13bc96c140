import { openDevice } from '@gpu/hip-native';
import { stageArray } from '@gpu/hmm-oversub';
import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';

const device = await openDevice();
afterAll(() => device.dispose());
const module = await device.loadKernels(new URL('position.hip', import.meta.url));
const addPosition = module.kernel('add_position', ['ptr', 'u32', 'u32']);
const launch = ({ data, byteOffset }) =>
  addPosition.launch({ grid: 2, block: 64 }, data, byteOffset / 4, data.byteLength / 4);
const small = { budget: '64KiB', chunkSize: '4KiB', itemBytes: 4 };

it('brings every item past the kernel once, whole and within the budget', async () => {
  const shapes = fc.record({
    items: fc.integer({ min: 1, max: 9000 }),
    itemBytes: fc.constantFrom(4, 12, 100),
    budget: fc.integer({ min: 20_000, max: 90_000 }),
  });
  await fc.assert(
    fc.asyncProperty(shapes, async ({ items, itemBytes, budget }) => {
      using array = await stageArray(device, items * itemBytes, { budget, itemBytes });
      expect(array.layout.residentBytes + 4 * array.layout.chunkBytes).toBeLessThanOrEqual(budget);
      const words = Uint32Array.from({ length: array.byteLength / 4 }, (_, at) => 7 * at);
      await array.write(words);
      for (const _ of [1, 2]) {
        await array.forEach((chunk) => {
          expect([chunk.byteOffset % itemBytes, chunk.data.byteLength % itemBytes]).toEqual([0, 0]);
          launch(chunk);
        });
      }
      expect((await array.readInto(words)).findIndex((word, at) => word !== 9 * at)).toBe(-1);
    }),
    { seed: 7, numRuns: 15 },
  );
});

it('copies nothing back after a read, and reports progress to the end', async () => {
  using array = await stageArray(device, '400KiB', small);
  await array.forEach(({ data }) => data.fill(5), { use: 'write' });
  const progress = [];
  await array.forEach(({ data }) => data.fill(6), {
    use: 'read',
    onProgress: (bytes) => progress.push(bytes),
  });
  const edge = await array.readInto(new Uint32Array(2), array.layout.residentBytes - 4);
  expect([...edge, progress.at(-1)]).toEqual([6, 5, 400 * 1024]);
});

it('loses no data when the callback throws, and can be used again', async () => {
  using array = await stageArray(device, '128KiB', small);
  await array.forEach(({ data }) => data.fill(1), { use: 'write' });
  const expected = new Uint32Array(array.byteLength / 4).fill(1);
  let calls = 0;
  const failing = array.forEach(({ data, byteOffset }) => {
    if (++calls === 12) throw new Error('mine');
    data.fill(2);
    expected.fill(2, byteOffset / 4, (byteOffset + data.byteLength) / 4);
  });
  await expect(failing).rejects.toThrow('mine');
  await array.forEach(() => {});
  expect(
    (await array.readInto(new Uint32Array(expected.length))).findIndex((word, at) => word !== expected[at]),
  ).toBe(-1);
});

it('refuses misuse by name', async () => {
  const array = await stageArray(device, '128KiB', small);
  const late = (): unknown => Promise.resolve();
  await expect(array.forEach(late)).rejects.toThrow(/queues its work at once/);
  await expect(array.forEach(launch, { signal: AbortSignal.abort() })).rejects.toMatchObject({
    code: 'aborted',
  });
  await expect(array.write(new Uint8Array(2), array.byteLength - 1)).rejects.toThrow(/byteOffset must be/);
  const pass = array.forEach(launch);
  await expect(array.readInto(new Uint8Array(1))).rejects.toMatchObject({ code: 'array-busy' });
  await pass;
  array.dispose();
  await expect(array.forEach(launch)).rejects.toMatchObject({ code: 'disposed' });
  await expect(stageArray(device, 10, { itemBytes: 4 })).rejects.toThrow(/multiple of itemBytes/);
  await expect(stageArray(device, '1MiB', { budget: 5000 })).rejects.toMatchObject({
    code: 'not-enough-device-memory',
  });
  await expect(stageArray(device, '900TiB')).rejects.toMatchObject({ code: 'not-enough-host-memory' });
});
