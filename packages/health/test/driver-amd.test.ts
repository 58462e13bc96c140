/** The files' names and formats are those of amdgpu_ras.c, amdgpu_pm.c, kfd_process.c and kfd_topology.c in Linux. */
import type { DeviceInfo } from '@gpu/hip-native';
import { expect, it } from 'vitest';
import { askDriver } from '../src/driver/check.js';
import { judgeDriver } from '../src/driver/judge.js';
import { openSensors } from '../src/driver/sensors.js';
import { mockSysfs } from './mock-sysfs.js';

type Files = Record<string, string | undefined>;

const mi300x = { vendor: 'amd', pciBusId: '0000:C5:00.0' } as DeviceInfo;
const [PORT, KFD] = ['devices/port', 'class/kfd/kfd'];
const CARD = `${PORT}/switch`;
const GPU = `${CARD}/inner/gpu`;

const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const link = { max_link_width: '16', current_link_width: '16', max_link_speed: '32.0 GT/s PCIe' };
const queue = (pid: number, gpuId: number): Files => ({
  [`${KFD}/proc/${pid}/queues/0/gpuid`]: String(gpuId),
});

const HEALTHY: Files = {
  ...under(PORT, { ...link, vendor: '0x1022' }),
  ...under(CARD, { ...link, vendor: '0x1002' }),
  [`${CARD}/inner/vendor`]: '0x1002',
  ...under(GPU, {
    ...link,
    vendor: '0x1002',
    serial_number: '692251001124',
    vbios_version: '113-M3000100-102',
    pcie_replay_count: '7',
    mem_info_vram_used: '298778624',
    'ras/features': 'feature mask: 0x3fffb',
    'ras/umc_err_count': 'ue: 0\nce: 4\nde: 0',
    'ras/gfx_err_count': 'ue: 0\nce: 1',
    'ras/gpu_vram_bad_pages': '',
  }),
  ...under(`${GPU}/hwmon/hwmon3`, {
    temp2_input: '44000',
    temp2_crit: '100000',
    temp3_input: '38000',
    temp3_crit: '105000',
    freq1_input: '2100000000',
    freq2_input: '1300000000',
    power1_input: '141000000',
    power1_cap: '750000000',
  }),
  ...under(`${KFD}/topology/nodes`, {
    '0/properties': 'cpu_cores_count 96\nlocation_id 0\ndomain 0',
    '0/gpu_id': '0',
    '2/properties': 'simd_count 1216\nlocation_id 50432\ndomain 0',
    '2/gpu_id': '28851',
    '3/properties': 'simd_count 152\nlocation_id 50433\ndomain 0',
    '3/gpu_id': '51499',
  }),
  ...queue(900, 11111),
};

const tree = (changes: Files): string => mockSysfs('0000:c5:00.0', GPU, { ...HEALTHY, ...changes });

async function verdict(changes: Files, facts = {}) {
  const info = { ...mi300x, ...facts };
  return judgeDriver(await askDriver(info, tree(changes)), info);
}

it('passes a healthy GPU, and says what the files cannot tell', async () => {
  expect(await verdict({})).toMatchObject({
    status: 'pass',
    summary: 'the driver reports no fault; not known: slowdowns',
    measurements: {
      serial: { value: '692251001124' },
      firmware: { value: '113-M3000100-102' },
      correctedErrors: { value: 5 },
      remapped: { value: 0 },
      pcieReplays: { value: 7 },
      processes: { value: 0 },
    },
  });
});

const ras = (files: Files): Files => under(`${GPU}/ras`, files);
const pages = (flag: string): Files =>
  ras({ gpu_vram_bad_pages: `0x00000001 : 0x00001000 : R\n0x00000002 : 0x00001000 : ${flag}` });

it.each<[string, string, Files]>([
  ['fail', '3 uncorrectable errors', ras({ gfx_err_count: 'ue: 3\nce: 0' })],
  ['fail', '1 uncorrectable error', ras({ umc_err_count: undefined, aca_umc: 'ue: 1\nce: 0\nde: 0' })],
  ['warn', '2 deferred errors', ras({ umc_err_count: 'ue: 0\nce: 0\nde: 2' })],
  ['warn', 'errors are not known', ras({ gfx_err_count: 'Query currently inaccessible' })],
  ['warn', 'errors are not known', ras({ umc_err_count: undefined })],
  ['pass', 'no fault', pages('R')],
  ['fail', 'is pending', pages('P')],
  ['fail', 'has failed', pages('F')],
  ['pass', 'not known: remapping', ras({ gpu_vram_bad_pages: 'something new' })],
  ['warn', 'x4, narrowed from x16', { [`${CARD}/current_link_width`]: '4' }],
  ['pass', 'no fault', { [`${CARD}/current_link_width`]: '8', [`${PORT}/max_link_width`]: '8' }],
  ['pass', 'not known: PCIe width', { [`${CARD}/current_link_width`]: '0' }],
  ['warn', 'temperature limit', { [`${GPU}/hwmon/hwmon3/temp3_input`]: '105000' }],
  ['warn', 'in use by 1 process (4000000)', queue(4000000, 28851)],
  ['warn', '8 GiB of its memory is in use', { [`${GPU}/mem_info_vram_used`]: String(2 ** 33) }],
  ['pass', 'not known: processes, leaked memory', { [`${KFD}/topology/nodes/2/properties`]: undefined }],
  ['skip', 'not known: sysfs has no AMD GPU at 0000:C5:00.0', { [`${GPU}/vendor`]: '0x8086' }],
])('gives a %s: %s', async (status, words, changes) => {
  expect(await verdict(changes)).toMatchObject({ status, summary: expect.stringContaining(words) });
});

it("gives a partition the GPU's errors, but only its own processes", async () => {
  const partition = { pciBusId: '0000:c5:00.1', modes: { computePartition: 'CPX' } };
  const busy = { ...queue(4000000, 28851), [`${GPU}/mem_info_vram_used`]: String(2 ** 35) };
  expect((await verdict(busy, partition)).status).toBe('pass');
  expect((await verdict(queue(4000000, 51499), partition)).summary).toContain('in use by 1 process');
  expect((await verdict(pages('F'), partition)).status).toBe('fail');
});

it('reads the sensors, and knows nothing where there are none', () => {
  const slot = { [`${PORT}/max_link_speed`]: '16.0 GT/s PCIe' };
  const sensors = openSensors(mi300x, tree({ ...slot, ...queue(1, 28851), ...queue(2, 28851) }));
  expect(sensors.read()).toEqual({
    clockMhz: 2100,
    memoryClockMhz: 1300,
    powerWatts: 141,
    powerLimitWatts: 750,
    temperatureC: 44,
  });
  expect(sensors.otherProcesses()).toBe(1);
  expect(sensors.pciePeak()! / 1e9).toBeCloseTo(31.508, 2);
  const none = openSensors(mi300x, '/absent');
  expect([none.read(), none.otherProcesses(), none.pciePeak()]).toEqual([{}, undefined, undefined]);
});
