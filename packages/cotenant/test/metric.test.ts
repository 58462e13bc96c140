import { expect, it } from 'vitest';
import { FigureReader, metricOf } from '../src/sweep/metric.js';

/** Reads output that comes as it does from a pipe. */
function read(pattern, stdout, stderr = '', warn = () => {}) {
  const reader = new FigureReader([metricOf(pattern)]);
  for (let at = 0; at < stdout.length; at += 65_521) reader.add('stdout', stdout.slice(at, at + 65_521));
  reader.add('stderr', stderr);
  return reader.figures(warn)[0];
}

it.each([
  ['(\\S+) TFLOP/s', 'warm-up: 10 TFLOP/s\n788.5 TFLOP/s\n', 788.5],
  ['[\\d.]+(?= ms)', 'took 1.5 ms', 1.5],
  ['^(\\d+): (?<rate>\\S+)$', 'x\r\n2048: 6.5e2\r\n', 650],
  ['rate (?P<rate>\\S+)', 'rate \x1b[32m12\x1b[0m', 12],
  ['(\\S+) tokens', '1,234,567 tokens', 1_234_567],
  [/RATE=(\d+)/i, 'rate=3', 3],
  ['(\\S+) TFLOP/s', '1\u202f234.5 TFLOP/s', 1234.5],
  ['([\\d .]+) TFLOP/s', 'rate: 1 234.5 TFLOP/s', 1234.5],
  ['\\d+ (\\S+) TFLOP/s', 'step 1 234.5 TFLOP/s', 234.5],
  ['(\\S+) TFLOP/s', '2048 234.5 TFLOP/s', 234.5],
  ['(\\S+) TFLOP/s', 'fp16 234.5 TFLOP/s', 234.5],
  ['(\\S+) TFLOP/s', '12:30:45 636.2 TFLOP/s', 636.2],
  ['(\\S+) TFLOP/s', 'iter 3/10 636.2 TFLOP/s', 636.2],
  ['([\\d.]+)$', 'gemm,128,636.2', 636.2],
  ['^gemm,(\\d+)', 'gemm,12,512', 12],
  ['Rate:\\n(\\d+)', 'Rate:\n12\n', 12],
])('takes %s from %j', (pattern, output, figure) => {
  expect(read(pattern, output)).toBe(figure);
});

it.each([
  ['rate (\\S+)', 'no such line', 'Nothing in the output matches'],
  ['rate (\\S+)', 'rate nan', 'must be a number; got "nan"'],
  ['rate (\\S+)', 'rate 1,234', 'must be a number'],
  ['rate (\\d*)', 'rate ', 'must be a number'],
  ['(\\S+) TFLOP/s', '1 234.5 TFLOP/s', 'takes 234.5 from "1 234.5", which may be one number'],
  ['([\\d.]+) TFLOP/s', '1,234.5 TFLOP/s', 'which may be one number'],
  ['rate (\\S+)', 'rate 1 234.5', 'takes 1 from "1 234.5"'],
  ['([\\d.]+) TFLOP/s', '636,2 TFLOP/s', 'takes 2 from "636,2"'],
  ['([\\d.]+) TFLOP/s', '1.2e+03 TFLOP/s', 'takes 03 from "1.2e+03"'],
  ['rate (', '', 'metric must be a regular expression'],
])('refuses %s on %j', (pattern, output, message) => {
  expect(() => read(pattern, output)).toThrow(message);
});

it('is named after its group', () => {
  expect(metricOf('(?<large_gemm>\\d+)').name).toBe('large gemm');
});

it('is otherwise named by its pattern as it was typed', () => {
  expect(metricOf('(\\S+) TFLOP/s').name).toBe('(\\S+) TFLOP/s');
});

it.each(['(\\S+) TFLOP/s', '(?<rate>[\\d.]+) TFLOP/s', '(.*) TFLOP/s'])(
  'finds %s beside a long line of dots',
  (pattern) => {
    expect(read(pattern, `${'.'.repeat(5e6)}\n12.5 TFLOP/s\n${'.'.repeat(5e6)}`)).toBe(12.5);
  },
);

it('gives up a pattern that cannot finish', () => {
  expect(() => read('(\\S+)+ TFLOP/s', '.'.repeat(5e6))).toThrow('takes too long on this output');
});

it("keeps stdout's figure however much follows it, and warns only when it takes stderr's", () => {
  const warnings = [];
  const warn = (text) => warnings.push(text);
  expect(read('rate (\\d+)', `rate 7\n${'some more words\n'.repeat(2 ** 21 + 1)}`, 'rate 1', warn)).toBe(7);
  expect(warnings).toEqual([]);
  expect(read('rate (\\d+)', 'nothing', 'rate 1', warn)).toBe(1);
  expect(warnings).toEqual([expect.stringContaining('taken from stderr')]);
});

it('reads a figure whole wherever a piece of the output ends', () => {
  for (const pieceEnd of [17 * 65_521, 17 * 65_521 - 2 ** 16]) {
    for (let cut = 0; cut < 10; cut++) {
      const output = `${'x'.repeat(pieceEnd - cut - 1)} 123456 ms${' '.repeat(2 ** 21)}`;
      expect(read('(\\d+) ms', output)).toBe(123_456);
    }
  }
});
