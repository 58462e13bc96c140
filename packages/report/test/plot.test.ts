import fc from 'fast-check';
import { expect, it } from 'vitest';
import { renderPlotSvg } from '../src/index.js';

const draw = (series, x = {}, y = {}) =>
  renderPlotSvg({ x: { label: 'x', ...x }, y: { label: 'y', ...y }, series: [{ name: 's', ...series }] });
const points = (...pairs) => pairs.map(([x, y, spread]) => ({ x, y, spread }));
const path = (svg) => /<path d="([^"]*)"/.exec(svg)[1];
const labels = (svg) => [...svg.matchAll(/<text [^>]*dy="19"[^>]*>([^<]*)/g)].map((match) => match[1]);

it('places points on an axis that starts at zero, and breaks the line at a missing one', () => {
  expect(path(draw({ points: points([0, 50], [1, 100], [2, null], [4, 75]) }))).toBe('M0 50L25 0M100 25');
});

it('holds each step until the next', () => {
  expect(path(draw({ style: 'steps', points: points([0, 10], [5, 5], [10, 5]) }))).toBe('M0 0H50V50H100V50');
});

it('spans an error bar over the spread', () => {
  const svg = draw({ points: points([0, 50, 10], [1, 90, 0], [2, 0, 5]) }, {}, { max: 100 });
  expect(svg).toContain('x1="0%" x2="0%" y1="40%" y2="60%"');
  expect(svg).toContain('x1="100%" x2="100%" y1="95%" y2="100%"');
});

it('stands bars on zero, over their names', () => {
  const svg = draw({ style: 'bars', points: points([0, 10], [1, 5]) }, { categories: ['a', 'b'] });
  expect(svg).toContain('<rect x="55.000%" y="50%" width="40.000%" height="50.000%"');
  expect(labels(svg)).toEqual(['a', 'b']);
});

it('labels logarithmic and size axes', () => {
  expect(labels(draw({ points: points([1, 1], [16, 1]) }, { scale: 'log' }))).toEqual([
    '1',
    '2',
    '4',
    '8',
    '16',
  ]);
  expect(labels(draw({ points: points([0, 1], [49_152, 1]) }, { format: 'size' }))).toContain('32 KiB');
});

it('draws only finite coordinates, whatever the data', () => {
  const number = fc.oneof(fc.double(), fc.integer({ min: -2, max: 2 }));
  const series = fc.record({
    style: fc.constantFrom('line', 'steps', 'bars', 'points'),
    points: fc.array(fc.record({ x: number, y: fc.option(number), spread: fc.option(number) }), {
      maxLength: 4,
    }),
  });
  const axis = fc.record({ scale: fc.constantFrom('linear', 'log') });
  const finite = (one, x, y) => !/="[^"]*(NaN|Infinity)/.test(draw(one, x, y));
  fc.assert(fc.property(series, axis, axis, finite), { seed: 1, numRuns: 1000 });
});

it('marks the point of a dashed line only if it has no other', () => {
  const markers = (xs) => {
    const series = [{ name: 'ideal', dashed: true, points: xs.map((x) => ({ x, y: 2 })) }];
    return renderPlotSvg({ x: { label: 'x' }, y: { label: 'y' }, series }).split('<circle').length - 1;
  };
  expect([markers([1]), markers([1, 2])]).toEqual([1, 0]);
});

it('puts ticks where it is told, and gives a series the colour of the one that it belongs to', () => {
  const level = points([0, 1], [1, 1], [48, 1]);
  const ideal = (belongsTo) => ({ name: 'ideal', dashed: true, belongsTo, points: level });
  const series = [{ name: 'a', points: level }, { name: 'b', points: level }, ideal(0), ideal(1)];
  const svg = renderPlotSvg({ x: { label: 'x', ticks: [0, 1, 48] }, y: { label: 'y' }, series });
  expect(labels(svg)).toEqual(['0', '', '48']);
  expect(svg.match(/series-\d dashed/g)).toEqual(['series-0 dashed', 'series-1 dashed']);
  expect(svg.match(/stroke-dashoffset: -?\d+/g)).toEqual(['stroke-dashoffset: 0', 'stroke-dashoffset: -8']);
});
