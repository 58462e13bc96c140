import { runChecks } from '@gpu/check';
import { checks } from '@gpu/health';
import { openDevice } from '@gpu/hip-native';
import { afterEach, describe, expect, it, vi } from 'vitest';

afterEach(() => vi.unstubAllEnvs());

/** `unit` is in the last group, and on the multi-die model in an engine that one launch does not fill. */
describe.each([
  { model: 'default', unit: 18, group: 1 },
  { model: 'multi-die', unit: 610, group: 11 },
])('on the $model model', ({ model, unit, group }) => {
  /** The second of two devices has the fault. The first must pass, and the second's result is returned. */
  async function broken(id: string, fault: string, settings = {}) {
    const all = {
      MODEL: model,
      DEVICES: 2,
      MEMORY: '4MiB',
      FAULT: `${fault}@1`,
      FAULT_UNIT: unit,
      ...settings,
    };
    for (const [name, value] of Object.entries(all)) vi.stubEnv(`GPU_SDK_EMULATOR_${name}`, `${value}`);
    const { results } = await runChecks(checks, { only: [id], scale: 0.25, options: { durationMs: 100 } });
    expect(results.map(({ device, status }) => [device, status])).toEqual([
      [0, 'pass'],
      [1, 'fail'],
    ]);
    return results[1];
  }

  it('names a wrong unit, its group and the one kind of work that it gets wrong', async () => {
    expect(await broken('health.units', 'wrong-unit')).toMatchObject({
      summary: `wrong bits in FP32 from unit ${unit} (group ${group})`,
      seen: expect.stringMatching(/differed from the host in FP32, and was wrong in (\d+) of \1 runs$/),
      suspectUnits: [unit],
      evidence: [{ unitMap: { marks: [{ id: unit, status: 'fail', note: 'wrong bits in FP32' }] } }, {}],
    });
  });

  it('names a unit that is 5% slow', async () => {
    expect(await broken('health.units', 'slow-unit')).toMatchObject({
      summary: `unit ${unit} (group ${group}) took up to 5% more cycles than the others, in FP32, FP64, INT32, shared memory`,
      suspectUnits: [unit],
    });
  });

  it('names the offset and the bit that is stuck', async () => {
    const { summary, evidence } = await broken('health.memory', 'stuck-bit');
    expect(summary).toMatch(/^wrong data in bit 5 of the word at offset 0x200000, /);
    expect(evidence[0]).toMatchObject({
      table: { rows: [[{ value: 2 ** 21 }, '5', 'own address', expect.any(String), expect.any(String)]] },
    });
  });

  it('names both of two aliased pages', async () => {
    const { summary } = await broken('health.memory', 'aliased-pages');
    const [, here, there] = /^two addresses reach the same memory: offset (\w+) holds .* offset (\w+)$/.exec(
      summary,
    );
    expect(new Set([Number(here) >> 16, Number(there) >> 16])).toEqual(new Set([32, 33]));
  });

  it('fails a device that is slower than its sibling, and not for its host link', async () => {
    const { summary, measurements } = await broken('health.bandwidth', 'slow-device');
    expect(summary).toMatch(/memoryRead 6\d%, memoryWrite 6\d%, fp32 67%, fp64 67% of/);
    // The emulator's link moves 4 bytes a nanosecond.
    expect(measurements.hostToDevice).toMatchObject({ value: expect.closeTo(4, 0), unit: 'GB/s' });
  });

  it('names a wrong unit in a burn', async () => {
    expect(await broken('health.burn', 'wrong-unit')).toMatchObject({ suspectUnits: [unit] });
  });

  // The rest need no second model.
  if (model !== 'default') return;

  it('blames the wrong units even when they are the majority', async () => {
    const { suspectUnits } = await broken('health.units', 'wrong-unit', { FAULT_UNIT: '0,1,2,4,5,16' });
    expect(suspectUnits).toEqual([0, 1, 2, 4, 5, 16]);
  });

  it('sees a fault that all the units share', async () => {
    const { summary } = await broken('health.units', 'wrong-unit', { FAULT_UNIT: '0,1,2,4,5,16,18,19' });
    expect(summary).toBe('wrong bits in FP32 from every unit');
  });

  it("fails a host's link that damages data", async () => {
    const { summary } = await broken('health.bandwidth', 'lost-copy');
    expect(summary).toBe('wrong data after a copy to the host and back');
  });
});

it('tests the memory in pieces if one buffer for all of it is refused', async () => {
  vi.stubEnv('GPU_SDK_EMULATOR_MEMORY', '4MiB');
  vi.stubEnv('GPU_SDK_EMULATOR_FAULT', 'stuck-bit');
  vi.stubEnv('GPU_SDK_EMULATOR_FAIL', 'hipMalloc:1:2');
  const [{ summary, measurements }] = (await runChecks(checks, { only: ['health.memory'] })).results;
  expect(summary).toMatch(/bit 5 of the word at offset 0x200000/);
  expect(measurements.shareCovered).toMatchObject({ value: 99.2 });
});

it.each([
  ['health.links', 'skip'],
  ['health.burn', 'pass'],
])('%s takes a context that is built by hand, with one device and no list', async (id, status) => {
  await using device = await openDevice({ backend: 'emulator' });
  const setting = { info: device.info, options: { durationMs: 1 }, scale: 0.01, timeoutMs: 60_000 };
  const check = checks.find((one) => one.id === id)!;
  expect(check.judge(await check.measure({ ...setting, device, progress() {} }), setting).status).toBe(
    status,
  );
});

it('keeps word of the wrong bits that a burn had found when it was interrupted', async () => {
  vi.stubEnv('GPU_SDK_EMULATOR_FAULT', 'wrong-unit');
  const stop = new AbortController();
  const { results } = await runChecks(checks, {
    only: ['health.burn'],
    scale: 0.1,
    signal: stop.signal,
    onEvent: (event) => event.type === 'progress' && stop.abort(),
  });
  expect(results).toMatchObject([
    { status: 'inconclusive', seen: expect.stringMatching(/last progress: .*wrong bits on device 0$/) },
  ]);
});
