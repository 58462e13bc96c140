import { runChecks } from '@gpu/check';
import { openDevice } from '@gpu/hip-native';
import { checks, countResident, discoverTopology } from '@gpu/occupancy/device';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { MODELS } from '../../../hip-native/test/emulator/models.js';

afterEach(() => vi.unstubAllEnvs());

describe.each(MODELS)('on the %s model', (model) => {
  it.each([
    ['', ['pass', 'pass', 'pass']],
    ['overreport-occupancy', ['fail', 'pass', 'pass']],
    ['overreport-clusters', ['pass', 'fail', 'pass']],
    ['accept-bad-cluster', ['pass', 'pass', 'fail']],
    ['share-held-units', ['fail', 'fail', 'pass']],
    ['no-clusters', ['pass', 'skip', 'skip']],
  ])('the fault %j gives %j', async (fault, statuses) => {
    vi.stubEnv('GPU_SDK_EMULATOR_MODEL', model);
    vi.stubEnv('GPU_SDK_EMULATOR_FAULT', fault);
    const { results } = await runChecks(checks, { backend: 'emulator' });
    expect(results.map(({ status }) => status)).toEqual(statuses);
  });
});

it('counts every unit of the multi-die model, and reports that one launch reaches fewer', async () => {
  vi.stubEnv('GPU_SDK_EMULATOR_MODEL', 'multi-die');
  const [{ measurements, evidence }] = (await runChecks(checks.slice(0, 1), { backend: 'emulator' })).results;
  expect(measurements).toMatchObject({
    wavesLimitedBlocks: { value: 30 * 8, kind: 'capacity' },
    registersLimitedBlocks: { value: 30 * 4, kind: 'capacity' },
    sharedLimitedBlocks: { value: 30 * 5, kind: 'capacity' },
    blocksInOneLaunch: { value: '192, 96, 120', kind: 'info' },
  });
  expect(evidence.at(-1).table.rows.at(-1)).toEqual([2, 11, 11, 3, '608-610']);
});

it('models an unknown architecture from its limits, and asks less of a slow device', async () => {
  const { results } = await runChecks(checks, { backend: 'emulator', scale: 0.5 });
  const [blocks, clusters] = results.map(({ evidence }) =>
    evidence[0].table.rows.map((row) => row.slice(1, 4)),
  );
  expect(blocks).toEqual([64, 32, 40].map((count) => [count, count, count]));
  expect(clusters).toEqual([16, 8, 16, 3, 16, 1].map((count) => [count, count, count]));
});

it("discovers the emulator's uneven groups and sparse ids", async () => {
  await using device = await openDevice({ backend: 'emulator' });
  expect((await discoverTopology(device)).groups).toEqual([
    [0, 1, 2, 4, 5],
    [16, 18, 19],
  ]);
});

it('is inconclusive while something else holds a part of the device', async () => {
  await using device = await openDevice({ backend: 'emulator' });
  const module = await device.compile(`#include <gpu/prelude.h>
    extern "C" __global__ void stay(gpu::u32* stop) {
      for (gpu::Deadline deadline(60'000'000'000); !gpu::load_system(stop) && !deadline.passed();) gpu::sleep(500000);
    }`);
  await countResident(device, { grid: 1, block: 1 });
  const stop = await device.alloc(4, { kind: 'mapped' });
  stop.view(Uint32Array)[0] = 0;
  const stream = device.createStream();
  module.kernel('stay', ['ptr']).launch({ grid: 2, block: 1, dynamicShared: 65_536, stream }, stop);
  const context = { device, info: device.info, options: {}, scale: 1, timeoutMs: 60_000, progress() {} };
  try {
    for (const check of checks.slice(0, 2)) {
      expect(check.judge(await check.measure(context), context).status, check.id).toBe('inconclusive');
    }
  } finally {
    stop.view(Uint32Array)[0] = 1;
  }
});
