/** Cases of rounding to 16 bits that follow from the formats' definitions alone. */
const FORMATS = { f16: { fraction: 10, bias: 15 }, bf16: { fraction: 7, bias: 127 } };

/** Every finite value that is not negative, at the index of its bits, and then the power of two that comes next. */
export function valuesOf(format): number[] {
  const { fraction, bias } = FORMATS[format];
  return Array.from({ length: (2 * bias + 1) * 2 ** fraction + 1 }, (_, bits) => {
    const [exponent, part] = [Math.floor(bits / 2 ** fraction), (bits / 2 ** fraction) % 1];
    return exponent === 0 ? part * 2 ** (1 - bias) : (1 + part) * 2 ** (exponent - bias);
  });
}

/** Each value, each tie, and the numbers a `nudge` of a step to each side of the tie, in both signs. */
export function roundingCases(format, nudge: number) {
  const values = valuesOf(format);
  const infinity = values.length - 1;
  const cases = values.slice(0, -1).flatMap((value, bits) => {
    const step = values[bits + 1] - value;
    return [
      [value, bits],
      [value + step * (0.5 - nudge), bits],
      [value + step * 0.5, bits + (bits % 2)],
      [value + step * (0.5 + nudge), bits + 1],
    ];
  });
  cases.push([Infinity, infinity], [1e300, infinity], [1e-300, 0]);
  const signed = [...cases, ...cases.map(([value, bits]) => [-value!, bits! + 0x8000])];
  return { inputs: signed.map(([value]) => value), bits: signed.map(([, bits]) => bits) };
}

/** The first few places where two long arrays differ. */
export function differences(actual, expected) {
  const places = Array.from(expected, (_, at) => at).filter((at) => !Object.is(actual[at], expected[at]));
  return places.slice(0, 5).map((at) => ({ at, actual: actual[at], expected: expected[at] }));
}
