import fc from 'fast-check';
import { expect, it } from 'vitest';
import { renderTable } from '../src/index.js';
import { escapeMarkdown } from '../src/render/markdown.js';

const column = (...cells) => ({ columns: ['a'], rows: cells.map((cell) => [cell]) });

it('aligns text left and numbers right, by the width on a terminal', () => {
  const rows = [
    ['卷积', 5, 'x'],
    ['scale', { value: 1024, text: '1 KiB' }, null],
  ];
  expect(renderTable({ columns: ['kernel', 'n', 'note'], rows })).toBe(
    'kernel      n  note\n' + '卷积        5  x\n' + 'scale   1 KiB\n',
  );
});

it('wraps the last column under itself when given a width', () => {
  const table = { columns: ['id', 'text'], rows: [['a', 'one two three four five six seven']] };
  expect(renderTable(table, 'text', { width: 30 })).toBe(
    'id  text\na   one two three four five\n    six seven\n',
  );
});

it('colours a verdict only when asked', () => {
  const table = column({ value: 'fail', status: 'fail' });
  expect(renderTable(table)).toBe('a\nfail\n');
  expect(renderTable(table, 'text', { colour: true })).toContain('\x1b[31mfail\x1b[0m');
});

it('lets no cell control the terminal or add a line', () => {
  const anyText = fc.string({
    unit: fc.oneof(fc.string({ unit: 'binary-ascii', maxLength: 1 }), fc.constant('\x9b')),
  });
  const inert = (text) => /^a\n\P{Cc}*\n$/u.test(renderTable(column(text)));
  fc.assert(fc.property(anyText, inert), { seed: 1, numRuns: 300 });
});

it('writes raw values to CSV, and text that no spreadsheet runs', () => {
  const table = column({ value: 0.123456789, text: '12%' }, -3, '=1+1', ' @x', '-x', 'a,"b"\nc', 'a;=b');
  expect(renderTable(table, 'csv')).toBe(`a\n0.123456789\n-3\n'=1+1\n' @x\n'-x\n"a,""b""\nc"\n"a;=b"\n`);
});

it('keeps a Markdown cell in its column', () => {
  expect(renderTable(column('a|b\nc', 1), 'markdown')).toBe('| a |\n| --- |\n| a\\|b c |\n| 1 |\n');
});

it.each([
  ['gemm<float>(*a)', 'gemm\\<float\\>(\\*a)'],
  ['__global__ my_kernel', '\\_\\_global\\_\\_ my_kernel'],
  ['[a](https://b)', '\\[a\\](https\\://b)'],
  ['- item', '\\- item'],
  ['1. item', '1\\. item'],
  ['-1.5', '-1.5'],
  ['@all', '@<!-- -->all'],
])('keeps %s text in Markdown', (text, escaped) => expect(escapeMarkdown(text)).toBe(escaped));

it('keeps a long path whole, and loses no word, at any width', () => {
  const words = fc.array(fc.stringMatching(/^[a-z/.]{1,60}$/), { minLength: 1 });
  const property = fc.property(words, fc.integer({ min: 24, max: 80 }), (given, width) => {
    const lines = renderTable(column(given.join(' ')), 'text', { width })
      .split('\n')
      .slice(1, -1);
    expect(lines.join(' ')).toBe(given.join(' '));
    expect(lines.filter((line) => line.length > width && line.includes(' '))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
