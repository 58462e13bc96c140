import { expect, it } from 'vitest';
import { runCounted } from './usage.js';

const env = { GPU_SDK_EMULATOR_DEVICES: '2', GPU_SDK_EMULATOR_MEMORY: '256MiB' };
const steps = 600;
const cases = ['dispose', 'collect', 'terminate', 'exit'].flatMap((ending) =>
  [1, 2].map((seed) => ({ ending, seed })),
);

it.each(cases)('survives random calls that end in $ending (seed $seed)', async ({ ending, seed }) => {
  const { printed, stderr, leaked, calls } = await runCounted(
    'random-calls.js',
    [`${seed}`, `${steps}`, ending],
    env,
  );
  expect(stderr).toBe('');
  if (ending !== 'exit') expect(leaked).toEqual({});
  // The sequence did real work, and met both kinds of mistake.
  expect(printed.ok).toBeGreaterThan(steps / 4);
  expect(calls.hipMalloc).toBeGreaterThan(10);
  expect(Object.keys(printed)).toEqual(expect.arrayContaining(['disposed', 'invalid-argument']));
  expect(printed['context-lost']).toBeUndefined();
});
