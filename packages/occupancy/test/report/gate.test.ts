import { applyGate, assessKernels, parseBaseline, renderOccupancy } from '@gpu/occupancy/report';
import { expect, it } from 'vitest';
import { kernel } from './kernels.js';

async function gate(before, after) {
  const baseline = parseBaseline(await renderOccupancy(await assessKernels(before), 'json'));
  return applyGate(await assessKernels(after), { baseline }).gate;
}

const messages = async (before, after) =>
  (await gate([kernel('k', before)], [kernel('k', after)])).failures.map(({ message }) => message);

it.each([
  [{}, { registers: 33, staticShared: 64 }, 'occupancy fell from 100% to 75%: registers grew from 32 to 33'],
  [
    {},
    { staticShared: 40_000 },
    'occupancy fell from 100% to 62.5%: static shared bytes grew from 0 to 40000',
  ],
  [
    { dynamicShared: 0 },
    { dynamicShared: 300_000 },
    expect.stringMatching(/to 0%: dynamic shared bytes grew/),
  ],
  [{ barriers: 1 }, { barriers: 16 }, expect.stringContaining('barriers grew from 1 to 16')],
  [{ blockSize: 256 }, { blockSize: 32 }, expect.stringContaining('the block size changed from 256 to 32')],
  [{ arch: 'gfx942' }, { arch: 'gfx942', agprs: 128 }, expect.stringContaining('AGPRs grew from 0 to 128')],
  [{ arch: 'gfx942', sgprs: 80 }, { arch: 'gfx942', sgprs: 81 }, expect.stringContaining('SGPRs grew')],
  [
    { scratchBytes: 8 },
    { spills: true, scratchBytes: 24 },
    'began to spill registers: scratch bytes per thread grew from 8 to 24',
  ],
  [
    { spills: undefined },
    { spills: undefined, scratchBytes: 8 },
    expect.stringContaining('or to use local arrays'),
  ],
  [{ arch: 'sm_61' }, { arch: 'sm_61', spills: true }, 'began to spill registers'],
])('fails %j becoming %j', async (before, after, message) => {
  expect(await messages(before, after)).toEqual([message]);
});

it.each([
  ['growth within a level', { registers: 33 }, { registers: 40, staticShared: 1000 }],
  ['a gain', { registers: 64 }, { registers: 32 }],
  ['a new local array', {}, { scratchBytes: 256 }],
  ['spills that were there', { spills: true, scratchBytes: 8 }, { spills: true, scratchBytes: 16 }],
])('passes %s', async (_, before, after) => {
  expect(await messages(before, after)).toEqual([]);
});

it('counts kernels that came and went, and compares each architecture with itself', async () => {
  const result = await gate(
    [kernel('gone'), kernel('k', { registers: 64 }), kernel('k', { arch: 'sm_80' })],
    [kernel('new', { registers: 255 }), kernel('k', { registers: 40 }), kernel('k', { arch: 'sm_80' })],
  );
  expect(result).toEqual({
    passed: true,
    failures: [],
    baseline: { compared: 2, improved: 1, added: 1, removed: 1 },
  });
});

it.each([
  ['gains a parameter', '_Z4fillPi', '_Z4fillPii'],
  ["has another build's hash", '_ZN20_GLOBAL__N__111111114fillEPi', '_ZN20_GLOBAL__N__222222224fillEPi'],
])('follows a kernel that %s', async (_, before, after) => {
  expect((await gate([kernel(before)], [kernel(after, { registers: 64 })])).passed).toBe(false);
});

it('pairs namesakes whatever their order, and finds the one that changed', async () => {
  const variants = (...registers) => registers.map((count) => kernel('matmul', { registers: count }));
  expect((await gate(variants(32, 64, 128), variants(128, 32, 64))).passed).toBe(true);
  expect((await gate(variants(32, 64, 128), variants(128, 32))).passed).toBe(true);
  expect((await gate(variants(32, 64, 128), variants(128, 32, 80))).failures).toMatchObject([
    { causes: [{ resource: 'registers', before: 64, after: 80 }] },
  ]);
});

it('holds a floor, as the output rounds it', async () => {
  const report = await assessKernels([
    kernel('k', { arch: 'sm_86', registers: 64 }),
    kernel('old', { arch: 'sm_61' }),
  ]);
  expect(applyGate(report, { minOccupancy: 0.667 }).gate.passed).toBe(true);
  expect(applyGate(report, { minOccupancy: 0.67 }).gate.failures).toMatchObject([
    { kernel: 0, kind: 'below-floor', message: expect.stringContaining('66.7%, below the floor of 67%') },
  ]);
});

it('does not pass when it had nothing to judge', async () => {
  const report = await assessKernels([kernel('b', { arch: 'sm_61' })]);
  const baseline = await assessKernels([kernel('a')]);
  expect(applyGate(report, { baseline }).gate).toMatchObject({
    passed: false,
    undecided: expect.stringContaining('baseline'),
  });
  expect(await renderOccupancy(applyGate(report, { minOccupancy: 0.5 }))).toMatch(
    /UNDECIDED: .*does not know sm_61/,
  );
});

it('names no setting that only one side states', async () => {
  const binary = { arch: 'gfx942', waveSize: 64, maxBlockSize: 256 };
  expect(await messages(binary, { arch: 'gfx942', registers: 128 })).toEqual([
    'occupancy fell from 100% to 50%: registers grew from 32 to 128',
  ]);
});

it.each([
  ['{"schemaVersion":1,"results":[]}', 'kernels must be present'],
  [
    '{"schemaVersion":1,"kernels":[{"name":"k","arch":"sm_90","registers":-8,"occupancy":1}]}',
    'kernels[0].registers must be an integer',
  ],
  ['{"kernels":[]}', 'schemaVersion must be present'],
  ['{"schemaVersion":1,"kernels":[null]}', 'kernels[0] must be an object'],
  [
    '{"schemaVersion":1,"kernels":[{"name":"k","arch":"sm_90","registers":8,"occupancy":"50%"}]}',
    'kernels[0].occupancy',
  ],
  ['{"schemaVersion":1,"kernels":[{"name":"k","arch":"sm_90","registers":8}]}', 'kernels[0].occupancy'],
])('refuses the baseline %s', (text, message) => {
  expect(() => parseBaseline(text)).toThrow(
    expect.objectContaining({ code: 'invalid-baseline', message: expect.stringContaining(message) }),
  );
});
