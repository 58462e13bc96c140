import { csvParse } from 'd3-dsv';
import { expect, it } from 'vitest';
import { HOSTILE, sampleReport } from '../../../tools/testing/sample-documents.js';
import { renderReport, verdictOf } from '../src/index.js';

const result = (device, status, rest) => ({
  id: 'a.b',
  device,
  status,
  summary: 'so',
  measurements: {},
  ...rest,
});
const reportOf = (...results) => ({ ...sampleReport('n1', 4), results });

it.each([
  [[result(0, 'pass'), result(1, 'skip')], 'none', '1 passed, 1 skipped on 4 GPUs'],
  [[result(0, 'skip')], 'recheck', 'nothing was checked; GPU 0 (0000:10:00.0) a.b: so'],
  [[], 'recheck', 'nothing was checked; no results'],
  [[result(null, 'warn'), result(0, 'pass')], 'watch', 'a.b: so'],
  [[result(1, 'warn'), result(0, 'inconclusive')], 'recheck', 'GPU 0 (0000:10:00.0) a.b: so'],
  [
    [result(0, 'error', { action: 'reset' }), result(1, 'inconclusive')],
    'reset',
    'GPU 0 (0000:10:00.0) a.b: so',
  ],
  [[result(null, 'fail'), result(3, 'error')], 'drain', 'a.b: so; also GPU 3'],
  [[result(0, 'fail', { action: 'ask around' })], 'drain', 'GPU 0 (0000:10:00.0) a.b: so'],
  [
    [result(2, 'fail', { action: 'reset' }), result(0, 'error'), result(3, 'fail')],
    'drain',
    'GPU 0 (0000:10:00.0) a.b: so; also GPU 2-3',
  ],
])('gives the reason and the action of the result that asks the most (%#)', (results, action, reason) => {
  expect(verdictOf(reportOf(...results))).toMatchObject({ action, reason });
});

it('keeps a reason to one short line', () => {
  const summary = `${HOSTILE}\n`.repeat(50);
  const line = renderReport(reportOf(result(0, 'fail', { summary }), result(1, 'fail')), 'reason');
  expect(line).toMatch(/^drain: GPU 0 .*\.\.\.; also GPU 1\n$/);
  expect(Array.from(line).length).toBe('drain: '.length + 200 + 1);
});

it('adds the action and the measurements to CSV after the released columns, and adds no row', () => {
  const speed = { value: 2.5, spread: 0.1, unit: 'GB/s', kind: 'performance' };
  const report = reportOf(result(0, 'pass', { measurements: { speed, status: '=1' } }), result(1, 'fail'));
  const rows = csvParse(renderReport(report, 'csv'));
  expect(rows.columns.slice(0, 10).join()).toBe(
    'host,device,name,emulated,check,status,summary,expected,seen,advice',
  );
  expect(rows.map((row) => Object.entries(row).slice(10))).toEqual([
    Object.entries({
      action: 'none',
      'a.b.speed (GB/s)': '2.5',
      'a.b.speed spread (GB/s)': '0.1',
      'a.b.status': "'=1",
    }),
    Object.entries({
      action: 'drain',
      'a.b.speed (GB/s)': '',
      'a.b.speed spread (GB/s)': '',
      'a.b.status': '',
    }),
  ]);
});

it('is not green in JUnit when the run was cut short', () => {
  const report = reportOf(result(0, 'pass'), result(1, 'inconclusive'));
  expect(renderReport(report, 'junit')).not.toContain('<error');
  expect(renderReport({ ...report, interrupted: true }, 'junit')).toContain('<error');
});
