import { tune } from '@gpu/tune';
import { expect, it } from 'vitest';

const one = Float32Array.of(1);
const output = { type: 'f32', expected: one };
const good = {
  source: '// Nothing is compiled.',
  kernel: 'k',
  signature: ['ptr'],
  arguments: [output],
  blockSizes: [64],
  launch: () => ({ grid: 1 }),
};
const many = Array.from({ length: 1000 }, (_, at) => at);

// prettier-ignore
const MISTAKES: [message: string, change: object][] = [
  ['the number of arguments must be 1', { arguments: [] }],
  ['arguments must be a list with an output', { arguments: [one] }],
  ['that is wrong until the kernel has run', { arguments: [{ ...output, initial: one }] }],
  ["arguments[0] must be the host's data", { arguments: [[1, 2]] }],
  ['arguments[1] must be a scalar', { signature: ['ptr', 'i32'], arguments: [output, output] }],
  ['a key of arguments[0] must be one of', { arguments: [{ initial: one, expect: one }] }],
  ['arguments[0].type must be one of f16,', { arguments: [{ expected: one }] }],
  ['arguments[0].expected[0] must be a number; got NaN', { arguments: [{ ...output, expected: Float32Array.of(NaN) }] }],
  ['arguments[0].expected[0] must be an integer', { arguments: [{ type: 'i32', expected: Float32Array.of(0.5) }] }],
  ['one or more elements', { arguments: [{ ...output, expected: new Float32Array() }] }],
  ['arguments[0].tolerance must be an object', { arguments: [{ ...output, tolerance: 0.1 }] }],
  ['tolerance.absolute must be a number', { arguments: [{ ...output, tolerance: { absolute: Infinity } }] }],
  ['initial must be a Uint16Array, which stores f16', { arguments: [{ ...output, type: 'f16', initial: one }] }],
  ['the length of arguments[0].initial must be 1', { arguments: [{ ...output, initial: new Float32Array(2) }] }],
  ["the arguments' size in bytes must be at most", { signature: ['ptr', 'ptr'], arguments: [output, new Uint8Array(2e9)] }],
  ['defines.TILE must be a list', { defines: { TILE: 16 } }],
  ['defines.TILE must be a list of distinct values', { defines: { TILE: [16, '16'] } }],
  ['a name in defines must be an identifier', { defines: { 'A B': [1] } }],
  ['blockSizes[1] must be an integer of at least 1', { blockSizes: [64, 0] }],
  ['combinations must be an integer from 1 to 10000; got 1000000000', { defines: { A: many, B: many, C: many } }],
  ['the grid of blockSize=64 must be an integer', { launch: () => ({ grid: 1.5 }) }],
  ['the block of k must be an integer', { blockSizes: undefined }],
  ['the launch of blockSize=64 must be an object', { launch: () => {} }],
  ['got "sharedMem"', { launch: () => ({ grid: 1, sharedMem: 4 }) }],
  ['a key of problem must be one of', { define: { TILE: [16] } }],
  ['launch left out every combination', { launch: () => null }],
];

it.each(MISTAKES)('refuses bad input: %s', async (message, change) => {
  await expect(tune({ ...good, ...change } as never)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  });
});

it('says that there is no such device', async () => {
  await expect(tune(good as never, { device: { index: 9 } })).rejects.toMatchObject({ code: 'no-device' });
});

it('refuses an option that it does not have', async () => {
  await expect(tune(good as never, { flushL2: true } as never)).rejects.toThrow('got "flushL2"');
});
