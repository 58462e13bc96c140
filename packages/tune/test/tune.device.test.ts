import { encodeFloats, listDevices, openDevice } from '@gpu/hip-native';
import { tune, tuningKind } from '@gpu/tune';
import { expect, it, onTestFinished, vi } from 'vitest';
import { exampleSource } from './examples.js';

const QUICK = { warmUpMs: 1, minRepeats: 3, maxRepeats: 10 };
const COUNT = 100;
const input = Float32Array.from({ length: COUNT }, (_, at) => at + 1);

/** The block's size chooses what the kernel does, so that one compilation serves many cases. */
const SOURCE = `
#include <gpu/prelude.h>
__device__ unsigned calls;
__device__ void rest(gpu::u64 ticks) { for (gpu::Deadline deadline(ticks); !deadline.passed();) gpu::sleep(1000); }
extern "C" __global__ void work(float* in, float* out, int* marks, gpu::u64 ms) {
  if (threadIdx.x > 0) return;
  const unsigned mode = blockDim.x;
  if (mode == 2 || (mode == 9 && calls++ > 2)) return;
  if (mode == 20) *(volatile int*)8 = 1;
  if (mode == 21) rest(5000 * ms);
  if (mode >= 30) rest(ms * (mode - 29) / 2);
  for (int at = 0; at < ${COUNT}; ++at) {
    if (mode != 3 || at != 17) out[at] = 2 * in[at];
    if (mode != 10 || at != 0) marks[at] = at;
  }
  if (mode == 4) out[5] = NAN;
  if (mode == 5) out[${COUNT}] = in[${COUNT}];
  if (mode == 6) out[-1] = 0;
  if (mode == 7) in[3] = 0;
  if (mode == 8) out[99] += 0.5f;
  if (mode == 11) out[99] += 0.125f;
  if (mode == 12) out[0] += 0 * in[${COUNT}];
}`;

const [info] = await listDevices();

const problem = (blockSizes: number[]) =>
  ({
    source: SOURCE,
    kernel: 'work',
    signature: ['ptr', 'ptr', 'ptr', 'u64'],
    arguments: [
      input,
      {
        type: 'f32',
        expected: Float64Array.from(input, (value) => 2 * value),
        tolerance: { relative: 1e-3 },
      },
      { type: 'i32', expected: input.map((value) => value - 1) },
      info.clockHz / 1000,
    ],
    blockSizes,
    launch: () => ({ grid: 1 }),
  }) as const;

const outcomes = ({ variants }) =>
  Object.fromEntries(
    variants.map(({ block, status, reason }) => [block[0], reason ? `${status}: ${reason}` : status]),
  );

it("checks each variant's result, with nothing left by the right one before it", async () => {
  const tuning = await tune(problem([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]), QUICK);
  expect(outcomes(tuning)).toEqual({
    1: 'ok',
    2: 'wrong: arguments[1] has 100 of 100 elements wrong: [0] is NaN, not 2',
    3: 'wrong: arguments[1] has 1 of 100 elements wrong: [17] is NaN, not 36',
    4: 'wrong: arguments[1] has 1 of 100 elements wrong: [5] is NaN, not 12',
    5: 'wrong: it wrote past the end of arguments[1]',
    6: 'wrong: it wrote before the start of arguments[1]',
    7: expect.stringContaining('wrong: it changed arguments[0], which is an input'),
    8: 'wrong: arguments[1] has 1 of 100 elements wrong: [99] is 200.5, not 200',
    9: expect.stringContaining(
      'wrong: it was right at first, but in a later run arguments[1] has 100 of 100',
    ),
    10: 'wrong: arguments[2] has 1 of 100 elements wrong: [0] is -2147483648, not 0',
    11: 'ok',
    12: 'wrong: arguments[1] has 1 of 100 elements wrong: [0] is NaN, not 2',
  });
  expect(tuning.variants.filter(({ time }) => time)).toHaveLength(2);
  expect(tuningKind.exitStatus(tuning)).toBe(0);
});

it('finds a use of memory that one filling of it would hide', async () => {
  const initial = input.map((value) => value - 50);
  const tuning = await tune(
    {
      source: `extern "C" __global__ void work(const float* in, float* data, float* ends) {
        if (threadIdx.x > 0) return;
        const unsigned mode = blockDim.x;
        float most = mode == 2 ? ends[0] : -1e30f, least = mode == 3 ? ends[1] : 1e30f;
        for (int at = 0; at < ${COUNT} + (mode == 4); ++at) most = fmaxf(most, in[at]);
        for (int at = 0; at < ${COUNT} + (mode == 5); ++at) least = fminf(least, in[at]);
        for (int at = 0; at < ${COUNT} + (mode == 6); ++at) data[at] += 1;
        for (int at = 0; at < ${COUNT} + (mode == 7); ++at) data[at] = fmaxf(data[at], 0.0f);
        ends[0] = most;
        ends[1] = least;
      }`,
      kernel: 'work',
      signature: ['ptr', 'ptr', 'ptr'],
      arguments: [
        input,
        { type: 'f32', initial, expected: initial.map((value) => Math.max(value + 1, 0)) },
        { type: 'f32', expected: Float32Array.of(COUNT, 1) },
      ],
      blockSizes: [1, 2, 3, 4, 5, 6, 7],
      launch: () => ({ grid: 1 }),
    },
    QUICK,
  );
  const wrongAt = (at) => expect.stringMatching(`^wrong: .* 1 of 2 elements wrong: .${at}. is`);
  const overrun = 'wrong: it wrote past the end of arguments[1]';
  expect(outcomes(tuning)).toEqual({
    1: 'ok',
    2: wrongAt(0),
    3: wrongAt(1),
    4: wrongAt(0),
    5: wrongAt(1),
    6: overrun,
    7: overrun,
  });
});

const storeOne = (prefix: string, defines) =>
  ({
    source: `${prefix}\nextern "C" __global__ void store(int* out) { *out = 1; }`,
    kernel: 'store',
    signature: ['ptr'],
    arguments: [{ type: 'i32', expected: Int32Array.of(1) }],
    defines,
    launch: () => ({ grid: 1, block: 1 }),
  }) as const;

it('warns of a define that the source replaces', async () => {
  const prefix = '#define UNROLL 4\n#ifndef ROLL\n#define ROLL 4\n#endif';
  const { warnings } = await tune(storeOne(prefix, { UNROLL: [2], ROLL: [2] }), QUICK);
  expect(warnings).toEqual([expect.stringContaining('The source defines UNROLL again')]);
});

it.runIf(info.emulated)(
  'goes on after a variant whose module crashes the process as it is loaded',
  async () => {
    const prefix = '__attribute__((constructor)) static void start() { if (CRASH) __builtin_trap(); }';
    const { variants } = await tune(storeOne(prefix, { CRASH: [1, 0] }), QUICK);
    expect(variants.map(({ name, status }) => `${name} ${status}`)).toEqual([
      'CRASH=0 ok',
      'CRASH=1 faulted',
    ]);
  },
);

it.runIf(info.emulated)('goes on after a variant whose module finds no room', async () => {
  // The first module to be loaded is that of the timing.
  vi.stubEnv('GPU_SDK_EMULATOR_FAIL', 'hipModuleLoadDataEx:2:2');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { variants } = await tune(storeOne('', { SIZE: [2, 1] }), QUICK);
  expect(variants.map(({ name, status }) => `${name} ${status}`)).toEqual([
    'SIZE=1 ok',
    'SIZE=2 cannot-launch',
  ]);
});

it('goes on after a variant that faults and one that hangs', async () => {
  const tuning = await tune(problem([20, 1, 21, 11]), { ...QUICK, timeoutMs: 1000 });
  expect(outcomes(tuning)).toEqual({
    20: expect.stringMatching(/^faulted: /),
    1: 'ok',
    21: 'hung: a run did not end within 1 s',
    11: 'ok',
  });
  expect(tuning.interrupted).toBeUndefined();
});

it('ranks variants by their time, and times the best twice', async () => {
  await using device = await openDevice();
  const seen = [];
  const onProgress = ({ variant, done, total }) => seen.push(`${variant.name} ${done}/${total}`);
  const { variants, warnings } = await tune(problem([33, 30, 31]), { ...QUICK, device, onProgress });
  expect(variants.map(({ name, fastest }) => [name, fastest])).toEqual([
    ['blockSize=30', true],
    ['blockSize=31', false],
    ['blockSize=33', false],
  ]);
  [0.5, 1, 2].forEach((ms, at) => expect(Math.abs(variants[at].time.medianMs - ms)).toBeLessThan(0.1));
  expect(seen).toEqual(['blockSize=33 1/3', 'blockSize=30 2/3', 'blockSize=31 3/3', 'blockSize=30 3/3']);
  expect(warnings).toEqual([]);
});

it('gives what it has when it is interrupted', async () => {
  const stop = new AbortController();
  const tuning = await tune(problem([1, 21]), {
    ...QUICK,
    signal: stop.signal,
    onProgress: () => stop.abort(),
  });
  expect(outcomes(tuning)).toEqual({ 1: 'ok', 21: 'not-run' });
  expect([tuning.interrupted, tuningKind.exitStatus(tuning)]).toEqual([true, 4]);
});

it('leaves out what does not compile or cannot launch, and calls equal variants a tie', async () => {
  const tuning = await tune(
    {
      source: `
        #include <gpu/prelude.h>
        static_assert(ITEMS != 3, "three will not do");
        extern "C" __global__ void __launch_bounds__(256) bounded(int* out, gpu::u64 ticks) {
          if (threadIdx.x > 0) return;
          for (gpu::Deadline deadline(ticks); !deadline.passed();) gpu::sleep(1000);
          *out = 1;
        }`,
      kernel: 'bounded',
      signature: ['ptr', 'u64'],
      arguments: [{ type: 'i32', expected: Int32Array.of(1) }, info.clockHz / 500],
      defines: { ITEMS: [3, 1] },
      blockSizes: [64, 128, 192, 256, 512, 2048],
      launch: ({ ITEMS, blockSize }) =>
        ITEMS === 3 && blockSize > 64
          ? null
          : {
              grid: blockSize === 192 ? 2 ** 20 : 1,
              cooperative: blockSize === 192,
              dynamicShared: blockSize === 256 ? 2 ** 20 : 0,
            },
    },
    QUICK,
  );
  const byName = Object.fromEntries(tuning.variants.map((variant) => [variant.name, variant]));
  const refused = (reason) => ({
    status: 'cannot-launch',
    reason: expect.stringMatching(reason),
    fastest: false,
  });
  expect(tuning.variants).toHaveLength(7);
  expect(byName).toMatchObject({
    'ITEMS=3 blockSize=64': {
      status: 'compile-failed',
      reason: expect.stringContaining('three will not do'),
      log: expect.stringContaining('kernel.hip'),
    },
    'ITEMS=1 blockSize=64': { status: 'ok', fastest: true },
    'ITEMS=1 blockSize=128': { status: 'ok', fastest: true },
    'ITEMS=1 blockSize=192': refused(/could not be launched/),
    'ITEMS=1 blockSize=256': { ...refused(/shared memory, not 1048576 B/), resources: { blocksPerUnit: 0 } },
    'ITEMS=1 blockSize=512': refused(/launch bounds of 256/),
    'ITEMS=1 blockSize=2048': refused(/1024 threads, not 2048/),
  });
});

it('restores what a kernel works on in place before every run', async () => {
  // It faults on data that an earlier run has changed.
  const { variants } = await tune(
    {
      source: `extern "C" __global__ void advance(long long* data, int* scratch) {
        if ((*scratch)++ != 5 || *data != 1ll << 60) *(volatile int*)8 = 1;
        *data += 1 + EXTRA;
      }`,
      kernel: 'advance',
      signature: ['ptr', 'ptr'],
      arguments: [
        { type: 'i64', initial: BigInt64Array.of(2n ** 60n), expected: BigInt64Array.of(2n ** 60n + 1n) },
        { initial: Int32Array.of(5) },
      ],
      defines: { EXTRA: [0, 1] },
      launch: () => ({ grid: 1, block: 1 }),
    },
    { ...QUICK, flushCache: true },
  );
  expect(variants).toMatchObject([
    { name: 'EXTRA=0', status: 'ok' },
    { status: 'wrong', reason: expect.stringContaining(`is ${2n ** 60n + 2n}, not ${2n ** 60n + 1n}`) },
  ]);
});

it('tunes the example reduction, which accumulates, and gives its occupancy', async () => {
  const count = 5003;
  const values = Array.from({ length: count }, (_, at) => (at % 16) / 8);
  const expected = Float64Array.of(values.reduce((sum, value) => sum + value));
  const { variants } = await tune(
    {
      source: exampleSource('reduce.hip'),
      kernel: 'reduce<gpu::half, ITEMS>',
      signature: ['ptr', 'ptr', 'u32'],
      arguments: [encodeFloats('f16', values), { type: 'f32', initial: Float32Array.of(0), expected }, count],
      defines: { ITEMS: [1, 4] },
      blockSizes: [64, 256],
      launch: ({ ITEMS, blockSize }) => ({ grid: Math.ceil(count / (ITEMS * blockSize)) }),
    },
    QUICK,
  );
  expect(variants.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok', 'ok']);
  for (const { block, resources } of variants) {
    expect(resources.occupancy).toBe((resources.blocksPerUnit * block[0]) / info.limits.threadsPerUnit);
    if (block[0] === 256) expect(resources.occupancy).toBe(1);
  }
});

it("keeps the binding's warnings, which its process would print to nobody", async () => {
  const { warnings } = await tune({
    source: '__global__ void store(float* out, float value) { *out = value; }',
    kernel: 'store',
    signature: ['ptr', 'i32'],
    arguments: [{ type: 'f32', expected: Float32Array.of(1) }, 1],
    launch: () => ({ grid: 1, block: 1 }),
  });
  expect(warnings).toEqual([expect.stringMatching(/store.*i32/s)]);
});

it.each([
  ['no kernel named', { kernel: 'absent' }, {}],
  ['the signature of work must be', { signature: ['ptr', 'ptr', 'ptr', 'u32'] }, {}],
  ['maxRepeats must be', {}, { maxRepeats: 0 }],
])('throws for a mistake that is no variant of the kernel: %s', async (message, change, options) => {
  await expect(tune({ ...problem([1]), ...change } as never, options)).rejects.toThrow(message);
});
