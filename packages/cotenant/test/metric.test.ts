import { expect, it } from 'vitest';
import { metricOf } from '../src/sweep/metric.js';

it.each([
  ['(\\S+) TFLOP/s', 'warm-up: 10 TFLOP/s\n788.5 TFLOP/s\n', 788.5],
  ['[\\d.]+(?= ms)', 'took 1.5 ms', 1.5],
  ['^(\\d+): (?<rate>\\S+)$', 'x\r\n2048: 6.5e2\r\n', 650],
  ['rate (?P<rate>\\S+)', 'rate \x1b[32m12\x1b[0m', 12],
  ['(\\S+) tokens', '1,234,567 tokens', 1_234_567],
  [/RATE=(\d+)/i, 'rate=3', 3],
])('takes %s from %j', (pattern, output, figure) => {
  expect(metricOf(pattern).read(output)).toBe(figure);
});

it.each([
  ['rate (\\S+)', 'no such line', 'Nothing in the output matches'],
  ['rate (\\S+)', 'rate nan', 'must be a number; got "nan"'],
  ['rate (\\S+)', 'rate 1,234', 'must be a number'],
  ['rate (\\d*)', 'rate ', 'must be a number'],
  ['rate (', '', 'metric must be a regular expression'],
])('refuses %s on %j', (pattern, output, message) => {
  expect(() => metricOf(pattern).read(output)).toThrow(message);
});

it('is named after its group', () => {
  expect(metricOf('(?<large_gemm>\\d+)').name).toBe('large gemm');
});

it('is otherwise named by its pattern as it was typed', () => {
  expect(metricOf('(\\S+) TFLOP/s').name).toBe('(\\S+) TFLOP/s');
});
