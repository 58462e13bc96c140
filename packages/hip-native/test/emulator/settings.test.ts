import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkSettings, faults } from '@gpu/emulator';
import { expect, it, onTestFinished } from 'vitest';
import { MODELS } from './models.js';
import { inProcess } from './probes.js';

const busId = ({ device }) => device.info.pciBusId;

it.each([
  [{ HIP_VISIBLE_DEVICES: '2,0' }, 'ffff:02:00.0'],
  [{ CUDA_VISIBLE_DEVICES: '3' }, 'ffff:03:00.0'],
  [{ ROCR_VISIBLE_DEVICES: '3,1', HIP_VISIBLE_DEVICES: '1', CUDA_VISIBLE_DEVICES: '0' }, 'ffff:01:00.0'],
  [{ HIP_VISIBLE_DEVICES: '-1,0' }, expect.objectContaining({ code: 'no-device' })],
])('honours %j', async (env, first) => {
  const unset = { HIP_VISIBLE_DEVICES: undefined, ROCR_VISIBLE_DEVICES: undefined };
  const { result } = await inProcess({ GPU_SDK_EMULATOR_DEVICES: '4', ...unset, ...env }, busId);
  expect(result).toEqual(first);
});

it('knows every fault that the package lists', async () => {
  const { result } = await inProcess({ GPU_SDK_EMULATOR_FAULT: Object.keys(faults).join() }, busId);
  expect(result).toBe('ffff:00:00.0');
});

it('names an unknown fault', async () => {
  const { result } = await inProcess({ GPU_SDK_EMULATOR_FAULT: 'hnag' }, busId);
  expect(result.message).toMatch(/GPU_SDK_EMULATOR_FAULT.*hnag/);
});

it.each(MODELS)('takes the id of every unit of the %s model for a fault, and no other', async (model) => {
  const { result: ids } = await inProcess({ GPU_SDK_EMULATOR_MODEL: model }, async ({ trace }) => {
    const [{ blocks }] = await trace({ grid: 120 });
    return [...new Set(blocks.map(({ unit }) => unit))].sort((a, b) => a - b);
  });
  const taken = [...Array(1024).keys()].filter(
    (id) => !checkSettings({ GPU_SDK_EMULATOR_MODEL: model, GPU_SDK_EMULATOR_FAULT_UNIT: `${id}` }),
  );
  expect(taken).toEqual(ids);
});

it('enables and disables peer access once', async () => {
  const { result } = await inProcess({ GPU_SDK_EMULATOR_DEVICES: '2' }, ({ hip }) => [
    ...[0, 2, 1, 1].map((peer) => hip('hipDeviceEnablePeerAccess', peer, 0)),
    ...[1, 1].map((peer) => hip('hipDeviceDisablePeerAccess', peer)),
  ]);
  expect(result).toEqual([101, 101, 0, 704, 0, 705]);
});

it('names an unknown model', async () => {
  const { result } = await inProcess({ GPU_SDK_EMULATOR_MODEL: 'mi300' }, busId);
  expect(result.message).toMatch(/GPU_SDK_EMULATOR_MODEL must be default or multi-die; got "mi300"/);
});

it('fails the chosen call only, and reports what is left at exit', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'gpu-usage-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'usage.jsonl');
  const env = { GPU_SDK_EMULATOR_FAIL: 'hipMallocManaged:2:999', GPU_SDK_EMULATOR_USAGE: path };
  const { stdout } = await inProcess(env, async ({ device }) => {
    const outcomes = [];
    for (const bytes of [100, 20, 3])
      outcomes.push(await device.alloc(bytes, { kind: 'managed' }).catch((e) => e));
    console.log(JSON.stringify(outcomes.map((outcome) => outcome.statusName ?? outcome.byteLength)));
    process.exit(0);
  });
  expect(JSON.parse(stdout)).toEqual([100, 'hipErrorUnknown', 3]);
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({
    live: { managedBytes: 103, modules: 1 },
    calls: { hipMallocManaged: 3 },
  });
});
