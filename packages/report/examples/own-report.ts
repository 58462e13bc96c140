import { median, robustSpread } from '@gpu/core';
import { renderReport, type Report } from '@gpu/report';

const samples = [41.8, 42.0, 42.3, 41.9, 57.0];
const report: Report = {
  schemaVersion: 1,
  kind: 'report',
  host: { name: 'gpu01' },
  devices: [{ index: 0, backend: 'hip', name: 'MI300X', arch: 'gfx942', units: 304, emulated: false }],
  results: [
    {
      id: 'site.step-time',
      device: 0,
      status: median(samples) < 50 ? 'pass' : 'fail',
      summary: `a step takes ${median(samples)} ms`,
      measurements: {
        step: {
          value: median(samples),
          spread: robustSpread(samples),
          unit: 'ms',
          kind: 'performance',
          better: 'lower',
        },
      },
    },
  ],
};

console.log(renderReport(report, 'text')); // or 'json', 'junit', 'html', 'markdown', 'csv'
