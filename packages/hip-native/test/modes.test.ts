import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listDevices, modeNames, safeKernelMs, ticksOf, watchdogWarning } from '@gpu/hip-native';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { amdPartitions } from '../src/modes.js';

describe("AMD's partitions", () => {
  const devices = mkdtempSync(join(tmpdir(), 'gpu-sysfs-'));
  afterAll(() => rmSync(devices, { recursive: true }));

  for (const [address, compute, memory] of [
    ['0000:0c:00.0', 'CPX', 'NPS4'],
    ['0000:1b:00.0', 'SPX', 'NPS1'],
    ['0000:2f:00.0', 'UNKNOWN', 'UNKNOWN'],
    ['0000:1b:00.3', 'DPX', 'NPS1'],
  ]) {
    mkdirSync(join(devices, address));
    writeFileSync(join(devices, address, 'current_compute_partition'), `${compute}\n`);
    writeFileSync(join(devices, address, 'current_memory_partition'), `${memory}\n`);
  }

  it.each([
    ['the first partition', '0000:0C:00.0', ['CPX partition', 'NPS4 memory']],
    ['a later partition, which has no files of its own', '0000:0c:00.5', ['CPX partition', 'NPS4 memory']],
    ['a virtual function, which has', '0000:1b:00.3', ['DPX partition']],
    ['a whole GPU', '0000:1b:00.0', []],
    ['a driver that does not know', '0000:2f:00.0', []],
    ['a GPU that cannot be partitioned', '0000:03:00.0', []],
  ])('are named for %s', (_, address, names) => {
    expect(modeNames({ modes: amdPartitions(address, devices) })).toEqual(names);
  });
});

describe("a display's watchdog", () => {
  const device = (watchdog) => ({ info: { clockHz: 1e6, modes: { watchdog } } });

  it('limits kernels only where there is one', () => {
    expect([true, false].map((on) => safeKernelMs(device(on).info))).toEqual([1000, Infinity]);
    expect(watchdogWarning(device(true).info, 'The hold', 60_000)).toMatch(
      /^The hold may run for .*watchdog/,
    );
    expect(watchdogWarning(device(true).info, 'The hold', 1000)).toBeUndefined();
    expect(watchdogWarning({}, 'The hold', 60_000)).toBeUndefined();
  });

  it('is announced once for a long deadline, unless the caller has done so', () => {
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const watched = device(true);
    ticksOf(device(false), 5000);
    ticksOf(watched, 1000);
    ticksOf(watched, 5000, { announced: true });
    expect(warn).not.toHaveBeenCalled();
    expect([ticksOf(watched, 5000), ticksOf(watched, 6000)]).toEqual([5_000_000n, 6_000_000n]);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/5 s, but .*watchdog/), 'GpuWarning']]);
  });
});

it('states how the emulator differs from a GPU', async () => {
  const [info] = await listDevices({ backend: 'emulator' });
  expect(info).toMatchObject({
    privateToProcess: true,
    memoryFromHost: true,
    exactFreeMemory: true,
    managedCannotHang: true,
    virtualClock: true,
  });
  expect(modeNames(info)).toEqual([]);
});
