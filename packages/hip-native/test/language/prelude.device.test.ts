import { decodeFloats, encodeFloats, openDevice } from '@gpu/hip-native';
import { afterAll, describe, expect, it } from 'vitest';
import { differences, roundingCases } from './rounding.js';
import { ordinary, ownNames, prelude } from './sources.js';

const device = await openDevice();
afterAll(() => device.dispose());
const wave = device.info.waveSize;
const range = (count, value) => Array.from({ length: count }, (_, index) => value(index));

describe('the prelude', async () => {
  const module = await device.compile(prelude.source, prelude.options);

  it('compiles with no warning', () => expect(module.log).toBe(''));

  it('shuffles and votes in each wave of a block of two dimensions', async () => {
    using out = await device.upload(new Int32Array(128 * 20));
    module.kernel('waves', ['ptr']).launch({ grid: 1, block: [16, 8] }, out);
    const expected = range(128, (self) => {
      const [lane, inEight] = [self % wave, self % 8];
      const first = self - lane;
      const has70 = first <= 70 && 70 < first + wave;
      return [
        [wave, lane, self ^ 1],
        [first + 5, self - inEight + 1],
        [lane < 3 ? self : self - 3, inEight < 3 ? self : self - 3],
        [lane + 3 < wave ? self + 3 : self, inEight < 5 ? self + 3 : self],
        // A lane may read from an earlier section, and not from a later one.
        [self ^ 17, self & 8 ? self ^ 9 : self],
        [3 * (first + 3) + 1, self ^ 1],
        [0b00100010, Number(has70), Number(!has70)],
        [first + 1, self, self, self],
      ];
    });
    expect([...(await out.read())]).toEqual(expected.flat(2));
  });

  describe.each([
    ['f16', 'gpu::half', 2048],
    ['bf16', 'gpu::bfloat16', 256],
  ])('%s', (format, type, big) => {
    it.each([
      ['float', Float32Array, 2 ** -10],
      ['double', Float64Array, 2 ** -40],
    ])('is rounded once from %s, at every tie and beside it', async (wide, Wide, nudge) => {
      const { inputs, bits } = roundingCases(format, nudge);
      const length = inputs.length + 1;
      using from = await device.upload(Wide.from([...inputs, NaN]));
      using narrow = await device.upload(new Uint16Array(length));
      using back = await device.upload(new Float32Array(length));
      const convert = module.kernel(`convert<${type}, ${wide}>`, ['ptr', 'ptr', 'ptr', 'i32']);
      convert.launch({ grid: Math.ceil(length / 256), block: 256 }, from, narrow, back, length);
      expect(differences(await narrow.read(), bits)).toEqual([]);
      expect(differences(await back.read(), [...decodeFloats(format, Uint16Array.from(bits)), NaN])).toEqual(
        [],
      );
    });

    it('is an argument, and rounds its arithmetic unless the other operand is a float', async () => {
      using out = await device.upload(new Float32Array(7));
      module
        .kernel(`arithmetic<${type}>`, ['ptr', format, format])
        .launch({ grid: 1, block: 1 }, out, big + 1, 1);
      const square = format === 'f16' ? Infinity : 65536;
      expect([...(await out.read())]).toEqual([big, big, big + 1, big - 1, -square, 0.25, 1]);
    });
  });

  it("has C's constants", async () => {
    using out = await device.upload(new Float64Array(18));
    module.kernel('constants', ['ptr']).launch({ grid: 1, block: 1 }, out);
    expect([...(await out.read())]).toEqual(
      [
        [-Infinity, NaN, Infinity, 2 ** 128 - 2 ** 104, 2 ** -126, 2 ** -23],
        [Number.MAX_VALUE, 2 ** -1022, Number.EPSILON, Math.PI, Math.E, Math.LN2, Math.LOG2E, Math.SQRT1_2],
        [-(2 ** 31), 2 ** 32 - 1, -(2 ** 63), -1],
      ].flat(),
    );
  });
});

describe('an ordinary kernel', async () => {
  const module = await device.compile(ordinary.source, ordinary.options);

  it.each(['float', 'half'])('takes the softmax of rows of %s', async (type) => {
    const rows = range(3, (row) => range(100, (column) => ((column * (row + 3)) % 17) / 4 - 200));
    const data = type === 'half' ? encodeFloats('f16', rows.flat()) : Float32Array.from(rows.flat());
    using input = await device.upload(data);
    using out = await device.upload(data);
    const softmax = module.kernel(`ops::softmax<${type}>`, ['ptr', 'ptr', 'i32']);
    softmax.launch({ grid: 3, block: wave, dynamicShared: 400 }, input, out, 100);
    const actual = type === 'half' ? decodeFloats('f16', await out.read()) : await out.read();
    const expected = rows.flatMap((row) =>
      row.map((x) => 1 / row.reduce((sum, y) => sum + Math.exp(y - x), 0)),
    );
    const worst = Math.max(...expected.map((value, at) => Math.abs(actual[at] / value - 1)));
    expect(worst).toBeLessThan(type === 'half' ? 5e-4 : 2e-6);
  });

  it('multiplies and adds pairs of halves, rounding once', async () => {
    // 683 × 3 is a tie between two halves, which the least addend must break.
    using x = await device.upload(encodeFloats('f16', [1, -2.5, 683, 683]));
    using y = await device.upload(encodeFloats('f16', [10, 20, 2 ** -24, 0]));
    module.kernel('ops::axpy', ['ptr', 'ptr', 'f16', 'u64']).launch({ grid: 1, block: 32 }, y, x, 3, 2);
    expect([...decodeFloats('f16', await y.read())]).toEqual([13, 12.5, 2050, 2048]);
  });

  it('applies GELU to bfloat16, and adds to neighbours atomically', async () => {
    using values = await device.upload(encodeFloats('bf16', [0, 0.5, -0.5, 1, 8, -8]));
    using total = await device.upload(new Uint16Array(2));
    module.kernel('ops::gelu', ['ptr', 'ptr', 'bf16']).launch({ grid: 1, block: 6 }, values, total, 2);
    // x Φ(x), from a table of the normal distribution.
    expect(await values.read()).toEqual(encodeFloats('bf16', [0, 0.841345, -0.158655, 1.9545, 16, -0]));
    expect([...decodeFloats('bf16', await total.read())]).toEqual([3, 6]);
  });

  it('counts bytes', async () => {
    using bytes = await device.upload(Uint8Array.from(range(1040, (at) => at)));
    using bins = await device.upload(new Uint32Array(16));
    module.kernel('histogram', ['ptr', 'u32', 'ptr']).launch({ grid: 3, block: 64 }, bytes, 1040, bins);
    expect([...(await bins.read())]).toEqual(range(16, (bin) => (bin === 0 ? 80 : 64)));
  });
});

it('runs a program that has its own names for what the prelude has', async () => {
  using module = await device.compile(ownNames.source, ownNames.options);
  using out = await device.upload(new Int32Array(1));
  module.kernel('own', ['ptr']).launch({ grid: 1, block: 1 }, out);
  expect([...(await out.read())]).toEqual([3 + 16 + 5 + 2]);
});

it("gives the first attempt's log for a program that uses the prelude and has a fault", async () => {
  const source =
    '#include <gpu/prelude.h>\n__global__ void k(int* out) { *out = gpu::lane_id() + misspelt; }';
  const { log } = await device.compile(source).catch((error) => error);
  expect(log.match(/error: .*/g)).toEqual([expect.stringContaining('misspelt')]);
});
