import { expect, it } from 'vitest';
import { exitStatus, formatMeasurement, sweepKind } from '../src/index.js';

it('prints a measurement with its spread or as a size', () => {
  expect(formatMeasurement({ value: 1.02345, spread: 0.01234, unit: 'ms' })).toBe('1.023 ± 0.012 ms');
  expect(formatMeasurement({ value: 49_152, unit: 'bytes' })).toBe('48 KiB');
});

it.each([
  [['pass', 'warn', 'skip'], 0],
  [['pass', 'fail', 'inconclusive'], 1],
  [['error'], 1],
  [['skip', 'skip'], 3],
  [[], 3],
  [['pass', 'inconclusive'], 4],
])('exits after %j with %i', (statuses, expected) => {
  expect(exitStatus({ results: statuses.map((status) => ({ status })) })).toBe(expected);
});

it.each([
  [['ok', 'skip'], 0],
  [['ok', 'timeout', 'inconclusive'], 1],
  [['ok', 'inconclusive'], 4],
  [['skip'], 3],
])('exits after a sweep of %j with %i, whatever its reference curve', (statuses, expected) => {
  const ceiling = { reference: true, points: [{ status: 'ok' }] };
  const series = [{ points: statuses.map((status) => ({ status })) }, ceiling];
  expect(sweepKind.exitStatus({ series })).toBe(expected);
});
