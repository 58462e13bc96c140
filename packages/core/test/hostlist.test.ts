import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compressNodes, expandNodes } from '../src/hostlist.js';

it.each([
  ['gpu[08-10,012],login', 'gpu08 gpu09 gpu10 gpu012 login'],
  ['r[1-2]n[9-10]-ib', 'r1n9-ib r1n10-ib r2n9-ib r2n10-ib'],
  ['a, b\r\nc a', 'a b c'],
])('expands %j', (list, names) => expect(expandNodes(list)).toEqual(names.split(' ')));

it.each(['', 'gpu[3-1]', 'gpu[1-', 'gpu[a]', 'gpu[]', '../etc', '-x', 'a;b', '$(id)'])(
  'refuses %j',
  (list) => {
    expect(() => expandNodes(list)).toThrow('nodes must be a list of node names');
  },
);

it.each(['n[1-999999999999]', 'a[1-9999]b[1-9999]'])('refuses %s without expanding it', (list) => {
  expect(() => expandNodes(list)).toThrow('at most 100000 nodes');
});

it('writes runs as ranges', () => {
  expect(compressNodes(['gpu10', 'gpu08', 'login', 'gpu09', 'gpu12', 'a1'])).toBe('a1,gpu[08-10,12],login');
});

it('reads back what it wrote', () => {
  const same = (names) => {
    expect(new Set(expandNodes(compressNodes(names)))).toEqual(new Set(names));
  };
  fc.assert(
    fc.property(fc.array(fc.stringMatching(/^[ab]-?[0129]{0,3}$/), { minLength: 1, size: 'medium' }), same),
    { seed: 1 },
  );
});
