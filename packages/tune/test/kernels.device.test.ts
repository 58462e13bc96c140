/** The example kernels, held against double precision without the tuner's help. */
import { decodeFloats, encodeFloats, openDevice } from '@gpu/hip-native';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { exampleSource, MATMULS, REDUCTIONS } from './examples.js';

const device = await openDevice();
afterAll(() => device.dispose());
const compiled = (file, instances) =>
  device.compile(exampleSource(file), { templates: instances.map(({ name }) => name) });
const [products, sums] = await Promise.all([
  compiled('matmul.hip', MATMULS),
  compiled('reduce.hip', REDUCTIONS),
]);

/** The most that rounding to each format changes a number, as a share of it. */
const ROUNDING = { f16: 2 ** -11, bf16: 2 ** -8, f32: 2 ** -24 };
const encode = (type, numbers) => (type === 'f32' ? Float32Array.from(numbers) : encodeFloats(type, numbers));
const decode = (type, stored) => (type === 'f32' ? stored : decodeFloats(type, stored));

function randomData(type, length: number, seed: number, least: number) {
  const draws = fc.sample(fc.noBias(fc.integer({ min: 0, max: 2 ** 24 })), { seed, numRuns: length });
  const stored = encode(
    type,
    draws.map((draw) => least + ((1 - least) * draw) / 2 ** 24),
  );
  return { stored, values: decode(type, stored) };
}

describe.each(MATMULS)('$name', ({ type, name, tile, each }) => {
  it.each([
    [1, 1, 1],
    [64, 64, 32],
    [67, 45, 131],
    [3, 130, 17],
  ])('multiplies %i × %i by a depth of %i', async (m, n, k) => {
    const [a, b] = [randomData(type, m * k, 1, -1), randomData(type, k * n, 2, -1)];
    using aMemory = await device.upload(a.stored);
    using bMemory = await device.upload(b.stored);
    using cMemory = await device.upload(encode(type, Array(m * n + 256).fill(NaN)));
    const config = {
      grid: [Math.ceil(n / tile), Math.ceil(m / tile)],
      block: [tile / each, tile / each],
    } as const;
    const kernel = products.kernel(name, ['ptr', 'ptr', 'ptr', 'i32', 'i32', 'i32']);
    kernel.launch(config, aMemory, bMemory, cMemory, m, n, k);
    const c = [...decode(type, await cMemory.read())];

    const wrong = c.slice(0, m * n).filter((seen, at) => {
      let [sum, size] = [0, 0];
      for (let d = 0; d < k; d++) {
        const term = a.values[Math.floor(at / n) * k + d] * b.values[d * n + (at % n)];
        [sum, size] = [sum + term, size + Math.abs(term)];
      }
      // The bound for a sum of k products in float, and one rounding of the result, which may be subnormal.
      const bound = (k + 1) * ROUNDING.f32 * size + ROUNDING[type] * Math.abs(sum) + 2 ** -25;
      return !(Math.abs(seen - sum) <= bound);
    });
    expect(wrong).toEqual([]);
    expect(c.slice(m * n).every(Number.isNaN)).toBe(true);
  });
});

describe.each(REDUCTIONS)('$name', ({ type, name, items }) => {
  it.each([
    [1, 64],
    [63, 64],
    [1000, 192],
    [20_011, 256],
    [20_011, 1024],
  ])('sums %i values in blocks of %i', async (count, block) => {
    // Each value is at least 0.5, which is more than the bound, so one that is lost or counted twice shows.
    const { stored, values } = randomData(type, count + 1, 3, 0.5);
    using data = await device.upload(stored);
    using total = await device.upload(Float32Array.of(7));
    const grid = Math.ceil(count / (block * items));
    sums.kernel(name, ['ptr', 'ptr', 'u32']).launch({ grid, block }, data, total, count);

    const sum = [...values].slice(0, count).reduce((all, value) => all + value, 7);
    const bound = (items + 12 + grid) * ROUNDING.f32 * sum;
    expect(bound).toBeLessThan(0.25);
    expect(Math.abs((await total.read())[0] - sum)).toBeLessThanOrEqual(bound);
  });
});
