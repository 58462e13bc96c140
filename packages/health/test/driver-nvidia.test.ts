import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DeviceInfo } from '@gpu/hip-native';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { askDriver } from '../src/driver/check.js';
import { judgeDriver } from '../src/driver/judge.js';
import { openSensors } from '../src/driver/sensors.js';
import { buildMockNvml, NVML_ADDRESS, nvmlHeaders } from './mock-nvml.js';
import { mockSysfs } from './mock-sysfs.js';

const h100 = { vendor: 'nvidia', pciBusId: NVML_ADDRESS, uuid: 'GPU-1' } as DeviceInfo;
const folder = mkdtempSync(join(tmpdir(), 'gpu-nvml-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

describe.skipIf(!nvmlHeaders)('on a mock NVML', () => {
  let library: string;
  beforeAll(() => void (library = buildMockNvml(folder)));

  function answer(answers: Record<string, number>, path = library): void {
    vi.stubEnv('GPU_SDK_NVML_LIBRARY', path);
    for (const [name, value] of Object.entries(answers)) vi.stubEnv(`MOCK_NVML_${name}`, String(value));
  }

  async function verdict({ slot = 16, ...answers }: Record<string, number>, facts = {}, path?: string) {
    answer(answers, path);
    const info = { ...h100, ...facts };
    const sysfs = mockSysfs('0000:c3:00.0', 'port/gpu', { 'port/max_link_width': String(slot) });
    return judgeDriver(await askDriver(info, sysfs), info);
  }

  it('passes a healthy GPU with an eventful past, and records who it is', async () => {
    const past = { corrected: 2 ** 33, lifetime: 3, rows: 2, replays: 500, reasons: 0x4 };
    expect(await verdict(past)).toMatchObject({
      status: 'pass',
      summary: 'the driver reports no fault',
      measurements: {
        serial: { value: '1650123456789', kind: 'info' },
        firmware: { value: '96.00.99.00.0D' },
        uncorrectableErrors: { value: 0 },
        correctedErrors: { value: 2 ** 33 },
        lifetimeUncorrectableErrors: { value: 3 },
        remapped: { value: 2 },
        pcieReplays: { value: 500 },
        nvlinksUp: { value: 18, kind: 'capacity' },
        unownedMemory: { value: 0 },
      },
    });
  });

  const volta = { nvmlDeviceGetRemappedRows: 3 };
  it.each<[Record<string, number>, string, string]>([
    [{ uncorrected: 2 }, 'fail', '2 uncorrectable errors since'],
    [{ rowPending: 1 }, 'fail', 'remapping of bad memory is pending'],
    [{ rowFailed: 1 }, 'fail', 'remapping of bad memory has failed'],
    [{ ...volta, pages: 1, pagePending: 1 }, 'fail', 'is pending'],
    [{ ...volta, pages: 32 }, 'fail', 'no room left'],
    [{ ...volta, pages: 31 }, 'pass', 'no fault'],
    [{ sram: 1 }, 'fail', 'SRAM'],
    [{ repair: 1 }, 'fail', 'repair'],
    [{ recovery: 1 }, 'fail', 'asks for a reset of the GPU'],
    [{ recovery: 2 }, 'fail', 'asks for a reboot'],
    [{ recovery: 9 }, 'fail', 'recovery action 9'],
    [{ recovery: 1, fieldStatus: 3 }, 'pass', 'not known: recovery action'],
    [{ reasons: 0x8 }, 'fail', 'hardware slowdown'],
    [{ reasons: 0x48 }, 'fail', 'because of heat'],
    [{ reasons: 0x88 }, 'fail', 'power brake'],
    [{ reasons: 0x20 }, 'warn', 'temperature limit'],
    [{ width: 8 }, 'fail', 'x8, narrowed from x16'],
    [{ width: 8, state: 8 }, 'warn', 'x8, narrowed'],
    [{ width: 8, slot: 255 }, 'warn', 'x8, narrowed'],
    [{ width: 8, nvmlDeviceGetTotalEccErrors: 3 }, 'warn', 'x8, narrowed'],
    [{ width: 8, slot: 8 }, 'pass', 'no fault'],
    [{ nvlinks: 17 }, 'warn', '17 of its 18 NVLinks'],
    [{ nvlinks: 0 }, 'pass', 'no fault'],
    [{ processes: 2, used: 2 ** 35 }, 'warn', 'in use by 2 processes (4000000, 4000001)'],
    [{ processes: 1, firstPid: process.pid }, 'pass', 'no fault'],
    [{ used: 2 ** 33 }, 'warn', '8 GiB of its memory is in use, and no process'],
    [{ used: 2 ** 33, displays: 1 }, 'pass', 'no fault'],
    [{ nvmlDeviceGetHandleByPciBusId_v2: 15 }, 'fail', 'fallen off the bus'],
    [{ nvmlDeviceGetTemperature: 16 }, 'fail', 'needs a reset'],
    [{ nvmlDeviceGetTotalEccErrors: 3 }, 'warn', 'its memory errors are not known'],
    [{ all: 999 }, 'warn', 'not known'],
    [{ nvmlInit_v2: 18 }, 'skip', 'not known: NVML and the kernel driver are of different versions'],
    [{ nvmlDeviceGetHandleByPciBusId_v2: 17 }, 'skip', 'not known: the system or a cgroup'],
  ])('%j is a %s: %s', async (answers, status, words) => {
    expect(await verdict(answers)).toMatchObject({ status, summary: expect.stringContaining(words) });
  });

  it('leads with the fault, and also tells the warnings and the serial number', async () => {
    expect(await verdict({ uncorrected: 1, processes: 1 })).toMatchObject({
      summary: '1 uncorrectable error since the driver was loaded',
      seen: expect.stringMatching(/loaded; it is in use by 1 process .*serial number 1650123456789/),
    });
  });

  it('takes no notice of a slowdown that does not last', async () => {
    setTimeout(() => vi.stubEnv('MOCK_NVML_reasons', '0'), 0);
    expect((await verdict({ reasons: 0x8 })).status).toBe('pass');
  });

  it("does not count other slices' processes, or the server of MPS", async () => {
    const slice = { modes: { mig: '1g.10gb' }, uuid: 'MIG-1' };
    expect((await verdict({ processes: 3, used: 2 ** 35 }, slice)).status).toBe('pass');
    expect((await verdict({ processes: 1 }, { modes: { mps: true } })).status).toBe('pass');
  });

  it('says what an old driver, a missing library and an unlisted GPU leave unknown', async () => {
    expect(await verdict({}, {}, buildMockNvml(folder, '-DOLD_DRIVER'))).toMatchObject({
      summary: 'the driver reports no fault; not known: repairs',
      measurements: { repairPending: { value: 'not known: the driver is too old to say' } },
    });
    expect(await verdict({}, {}, '/absent/nvml.so')).toMatchObject({
      status: 'skip',
      summary: expect.stringMatching(/^not known: NVML did not load .*\/absent\/nvml.so/),
    });
    expect((await verdict({}, { pciBusId: '0000:01:00.0' })).summary).toContain('does not list this GPU');
  });

  it('reads the sensors, and counts the processes beside this one', () => {
    answer({ reasons: 0x25 });
    const sensors = openSensors(h100, '/absent');
    expect(sensors.read()).toEqual({
      clockMhz: 1980,
      memoryClockMhz: 2619,
      powerWatts: 697.5,
      powerLimitWatts: 700,
      temperatureC: 41,
      slowdowns: ['power-cap', 'thermal'],
    });
    expect(sensors.pciePeak()! / 1e9).toBeCloseTo(63.015, 2);
    const others = [0, 1, 3].map((processes) => (answer({ processes }), sensors.otherProcesses()));
    expect(others).toEqual([undefined, 0, 2]);
    answer({ fieldStatus: 3 });
    expect(sensors.read().powerWatts).toBe(350);
  });
});
