/** Made-up reports and sweeps, for the tests and benchmarks of what reads them. No figure here was measured. */
import type { DeviceRecord, Report, Result, Sweep } from '../../packages/report/src/index.js';

/** Text that would do harm in a page, a terminal, a spreadsheet or Markdown if it were not kept as text. */
export const HOSTILE = `=1+1</script><img src=x onerror="alert(1)">]]>&amp;|\`[a](b)\x1b]0;title\x07\x00`;

export function sampleDevice(index = 0, host = 'gpu01'): DeviceRecord {
  return {
    index,
    backend: 'cuda',
    name: 'Sample GPU',
    arch: 'sm_90',
    units: 132,
    emulated: false,
    memoryBytes: 80 * 1024 ** 3,
    uuid: `GPU-${host}-${index}`,
    pciBusId: `0000:${10 + index}:00.0`,
    driverVersion: '580.1',
    runtimeVersion: '13.0',
  };
}

function sampleResults(device: number): Result[] {
  const passed = { device, status: 'pass', durationMs: 120 } as const;
  const points = [32, 64, 128, 256].map((x) => ({ x, y: 2048 / x }));
  return [
    {
      ...passed,
      id: 'occupancy.blocks',
      summary: 'the runtime and the device agree on 3 kernels',
      measurements: {
        blocksPerUnit: { value: 8, kind: 'capacity' },
        firstUnit: { value: device, kind: 'info' },
      },
      evidence: [
        { title: 'Blocks', table: { columns: ['limiter', 'runtime', 'counted'], rows: [['waves', 8, 8]] } },
        {
          title: 'Blocks by size',
          plot: { x: { label: 'threads' }, y: { label: 'blocks' }, series: [{ name: 'counted', points }] },
        },
      ],
    },
    {
      ...passed,
      id: 'coop.streams.half',
      summary: 'both launches overlapped',
      measurements: { policy: { value: 'overlap', kind: 'policy' } },
    },
    {
      ...passed,
      id: 'oversub.staged',
      summary: 'every value is right',
      measurements: {
        throughput: { value: 50, spread: 0.5, unit: 'GB/s', kind: 'performance', better: 'higher' },
      },
    },
  ];
}

/** A healthy node. Each device has three results: a capacity, a policy and a speed, in that order. */
export function sampleReport(host = 'gpu01', deviceCount = 1): Report {
  const devices = Array.from({ length: deviceCount }, (_, index) => sampleDevice(index, host));
  return {
    schemaVersion: 1,
    tool: { name: 'gpu', version: '0.1.0' },
    startedAt: '2026-01-02T03:04:05.678Z',
    durationMs: 2100,
    host: { name: host, platform: 'linux', kernel: '6.8.0' },
    devices,
    results: devices.flatMap(({ index }) => sampleResults(index)),
  };
}

/** A report with only the fields that every writer must give. */
export function minimalReport(host = 'gpu01', measurements: Result['measurements'] = { blocks: 8 }): Report {
  return {
    schemaVersion: 1,
    host: { name: host },
    devices: [{ index: 0, backend: 'hip', name: 'Sample GPU', arch: 'gfx942', units: 304, emulated: false }],
    results: [{ id: 'occupancy.blocks', device: 0, status: 'pass', summary: 'fine', measurements }],
  };
}

/** Sets the value of a result's first measurement. */
export function setFigure(result: Result, value: number | string): void {
  Object.assign(Object.values(result.measurements)[0]!, { value });
}

export function sampleSweep(): Sweep {
  const held = [0, 4, 8, 16, 32];
  const point = (x: number, median: number): Sweep['series'][0]['points'][0] => ({
    x,
    median,
    spread: 0.1,
    status: 'ok',
  });
  return {
    schemaVersion: 1,
    kind: 'cotenant',
    title: 'Time against units held',
    host: { name: 'gpu01' },
    device: sampleDevice(),
    settings: { command: 'python gemm.py' },
    x: { label: 'units held' },
    y: { label: 'time', unit: 'ms', better: 'lower' },
    series: [
      { name: 'measured', points: held.map((x) => point(x, x ? 19 + x / 16 : 10)) },
      { name: 'ideal', reference: true, points: held.map((x) => point(x, 1320 / (132 - x))) },
    ],
    findings: ['A cliff lies between 0 and 4 units.'],
  };
}
