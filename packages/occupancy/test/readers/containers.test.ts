import { describe, expect, it } from 'vitest';
import { archiveOf, bytesOf, countByTarget, fixture, read, withoutOrigin } from './fixtures.js';

const HIP_TARGETS = { 'gfx90a:xnack+': 5, gfx1100: 5 };

it.each([
  ['libkernels.so', { sm_80: 8, sm_90: 9 }],
  ['second.o', { sm_90: 1 }],
  ['kernels.dll', { sm_90a: 8 }],
  ['hip.o', HIP_TARGETS],
  ['plain.hipfb', HIP_TARGETS],
  ['large.hipfb', { gfx908: 5, 'gfx906:sramecc+:xnack+': 1 }],
  ['offload.bin', { 'gfx906:sramecc+:xnack+': 1 }],
  ['libmixed.a', { sm_90: 1, ...HIP_TARGETS }],
])('finds every target of %s', async (name, targets) => {
  const { kernels, warnings } = await read(fixture(name));
  expect(countByTarget(kernels)).toEqual(targets);
  expect(warnings).toEqual([]);
});

it.each([
  ['zstd.hipfb', 'plain.hipfb'],
  ['zlib.hipfb', 'plain.hipfb'],
  ['hip.o', 'plain.hipfb'],
  ['lz4.fatbin', 'abi7.sm_90a.cubin'],
])('reads %s as it does %s', async (packed, plain) => {
  const [ours, expected] = [await read(fixture(packed)), await read(fixture(plain))];
  expect(withoutOrigin(ours.kernels)).toEqual(withoutOrigin(expected.kernels));
});

it('reads the bundles of many source files, of any version, one after another', async () => {
  const zstd = bytesOf('zstd.hipfb');
  const version1 = Buffer.concat([Buffer.from('CCOB\x01\0\x01\0'), zstd.subarray(16, 20), zstd.subarray(24)]);
  const bundles = [version1, bytesOf('plain.hipfb'), zstd, bytesOf('zlib.hipfb'), bytesOf('zlib.hipfb')];
  const { kernels, warnings } = await read(
    Buffer.concat(bundles.flatMap((bundle) => [bundle, Buffer.alloc(777)])),
  );
  expect(kernels).toHaveLength(50);
  expect(warnings).toEqual([]);
});

it('reads several inputs at once', async () => {
  const names = ['zstd.fatbin', 'large.hipfb', 'libkernels.so', 'zstd.hipfb'];
  const together = await Promise.all(names.map((name) => read(bytesOf(name))));
  for (const [at, name] of names.entries()) expect(together[at]).toEqual(await read(bytesOf(name)));
});

describe('an archive', () => {
  it('names the member of each kernel, also a long one', async () => {
    const { byName } = await read(fixture('libmixed.a'));
    expect(byName.second.origin).toEqual({
      file: fixture('libmixed.a'),
      member: 'second.o',
      format: 'cubin',
    });
    expect(byName.tiled.origin.member).toBe('a-name-too-long-for-the-header.o');
  });

  it("may have BSD's names", async () => {
    const member = Buffer.concat([Buffer.from('with space.o\0\0\0\0'), bytesOf('second.o')]);
    const { kernels } = await read(archiveOf({ '#1/16': member }));
    expect(kernels).toMatchObject([{ name: 'second', origin: { member: 'with space.o' } }]);
  });
});

it('takes bytes as an ArrayBuffer, or as a view at any offset', async () => {
  const bytes = bytesOf('libkernels.so');
  const shifted = new Uint8Array(bytes.length + 3);
  shifted.set(bytes, 3);
  const expected = withoutOrigin((await read(fixture('libkernels.so'))).kernels);
  expect(withoutOrigin((await read(shifted.subarray(3))).kernels)).toEqual(expected);
  expect(withoutOrigin((await read(shifted.buffer.slice(3))).kernels)).toEqual(expected);
});

describe('the architecture filter', () => {
  it.each(['zstd.hipfb', 'hip.o', 'libmixed.a', '.'])('picks from %s', async (name) => {
    const { kernels } = await read(fixture(name), { arch: (arch) => arch === 'gfx1100' });
    expect(new Set(kernels.map(({ arch }) => arch))).toEqual(new Set(['gfx1100']));
  });

  it.each(['libkernels.so', 'kernels.sm_90.cubin', 'zstd.hipfb', 'ptxas.log'])(
    'may leave nothing of %s',
    async (name) => {
      expect((await read(fixture(name), { arch: () => false })).kernels).toEqual([]);
      expect((await read(bytesOf(name), { arch: () => false })).kernels).toEqual([]);
    },
  );

  it('does not open what it leaves out', async () => {
    const bytes = bytesOf('zstd.fatbin').fill(0xff, 100, 200);
    const { kernels, warnings } = await read(bytes, { arch: (arch) => arch === 'sm_90' });
    expect([kernels.length, warnings]).toEqual([8, []]);
  });
});
