import { expect, it } from 'vitest';
import { formatList, formatRanges, groupBy, tripleOf, within } from '../src/index.js';

it('groups items in the order in which their keys first come', () => {
  expect([...groupBy([3, 2, 5, 4], (number) => number % 2)]).toEqual([
    [1, [3, 5]],
    [0, [2, 4]],
  ]);
});

it('shortens runs of numbers, in whatever order they come', () => {
  expect(formatRanges([16, 0, 1, 2, 3, 8, 17, 3])).toBe('0-3, 8, 16-17');
});

it('counts the items that a list leaves out', () => {
  expect([2, 3].map((most) => formatList(['a', 'b', 'c'], most))).toEqual(['a, b, and 1 more', 'a, b, c']);
});

it('takes one to three counts as a size, and nothing else', () => {
  expect([4, [4, 2], [4, 2, 3]].map(tripleOf)).toEqual([
    [4, 1, 1],
    [4, 2, 1],
    [4, 2, 3],
  ]);
  expect([0, 1.5, '4', [], [1, 1, 1, 1], [2, undefined]].filter(tripleOf)).toEqual([]);
});

it('gives up on work at its timeout or at any of its signals, and passes its error on', async () => {
  const never = new Promise(() => {});
  const stop = new AbortController();
  const stopped = within(never, undefined, undefined, stop.signal);
  stop.abort();
  expect(await Promise.all([stopped, within(never, 1), within(Promise.resolve(0), 1000)])).toEqual([
    undefined,
    undefined,
    0,
  ]);
  await expect(within(Promise.reject(new Error('broke')), 1000)).rejects.toThrow('broke');
});
