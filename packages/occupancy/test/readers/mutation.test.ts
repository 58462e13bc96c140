import { InputError } from '@gpu/core';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bytesOf, read } from './fixtures.js';

const RUNS = Number(process.env.GPU_SDK_MUTATIONS ?? 150);
const MAX_GROWTH_BYTES = 400 * 2 ** 20;

/** Sizes and offsets live in the headers at both ends of a file, so most changes go there. */
function mutations(length) {
  const near = (reach) => fc.nat({ max: Math.min(reach, length - 4) });
  const position = fc.oneof(
    near(160),
    near(length),
    near(3000).map((back) => length - 4 - back),
  );
  const word = fc.oneof(
    fc.constantFrom(0, 1, 0xffff, 2 ** 29, 2 ** 31 - 1, 2 ** 32 - 1),
    fc.nat({ max: length }),
  );
  const change = fc.oneof(
    fc.record({ at: position, byte: fc.nat({ max: 255 }) }),
    fc.record({ at: position.map((at) => at - (at % 4)), word }),
  );
  return fc.record({
    changes: fc.array(change, { minLength: 1, maxLength: 6 }),
    cut: fc.option(fc.nat({ max: length }), { freq: 2 }),
  });
}

it.each([
  'kernels.sm_90.cubin',
  'abi7.sm_90a.cubin',
  'references.sm_70.cubin',
  'plain.fatbin',
  'lz4.fatbin',
  'zstd.fatbin',
  'v3.gfx906.co',
  'kernels.gfx942.co',
  'plain.hipfb',
  'zstd.hipfb',
  'zlib.hipfb',
  'offload.bin',
  'libkernels.so',
  'libmixed.a',
  'kernels.dll',
  'nvlink.log',
  'remarks.log',
])('a damaged %s gives kernels or an InputError, in little memory', async (name) => {
  const original = bytesOf(name);
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(mutations(original.length), async ({ changes, cut }) => {
      const bytes = Buffer.from(original);
      for (const { at, byte, word } of changes) {
        if (word === undefined) bytes[at] = byte;
        else bytes.writeUInt32LE(word, at);
      }
      const before = process.memoryUsage().external;
      const outcome = await read(bytes.subarray(0, cut ?? bytes.length)).catch((error) => error);
      expect(process.memoryUsage().external - before).toBeLessThan(MAX_GROWTH_BYTES);
      outcomes.add(outcome instanceof Error ? 'refused' : 'read');
      if (outcome instanceof Error) {
        if (!(outcome instanceof InputError)) throw outcome;
        return;
      }
      expect(outcome.kernels).not.toHaveLength(0);
      for (const { registers, staticShared, scratchBytes } of outcome.kernels) {
        expect([registers, staticShared, scratchBytes].every((n) => Number.isInteger(n) && n >= 0)).toBe(
          true,
        );
      }
    }),
    { seed: 20_261_225, numRuns: RUNS },
  );
  expect(outcomes).toContain('refused');
});
