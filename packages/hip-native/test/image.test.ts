import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile } from '@gpu/hip-native';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { bundleOf } from '../src/driver/hip-bundle.js';
import { inspectImage } from '../src/image.js';

const folder = mkdtempSync(join(tmpdir(), 'gpu-image-'));
afterAll(() => rmSync(folder, { recursive: true }));

it('accepts or refuses any damage to an image, and never throws anything else', async () => {
  const image = Buffer.from(await compile('extern "C" __global__ void k() {}', 'emu1'));
  const outcomes = new Set<string>();
  const damage = fc.array(fc.tuple(fc.nat(400), fc.nat(255)), { maxLength: 4 });
  fc.assert(
    fc.property(damage, fc.boolean(), (changes, atEnd) => {
      const copy = Buffer.from(image);
      for (const [at, byte] of changes) copy[atEnd ? copy.length - 1 - at : at] = byte;
      try {
        inspectImage(copy);
        outcomes.add('accepted');
      } catch (error) {
        outcomes.add((error as { code: string }).code);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
  expect([...outcomes].sort()).toEqual(['accepted', 'invalid-image']);
});

it.each([
  [0, false],
  [0x2000, true],
  [0x4000, true],
  [0x8000, true],
])(
  'vouches for the PTX of a fatbin only if it is plain: with the flags %d, it may be managed: %s',
  (flags, managed) => {
    const ptx = Buffer.from('.version 8.0\n.target sm_90\n');
    const headers = Buffer.alloc(16 + 64);
    headers.writeUInt32LE(0xba55ed50, 0);
    headers.writeUInt16LE(1, 4);
    headers.writeUInt16LE(16, 6);
    headers.writeUInt32LE(64 + ptx.length, 8);
    // One entry: its kind, header size, payload size and flags.
    headers.writeUInt16LE(1, 16);
    headers.writeUInt32LE(64, 20);
    headers.writeUInt32LE(ptx.length, 24);
    headers.writeUInt32LE(flags, 56);
    expect(inspectImage(Buffer.concat([headers, ptx])).mayBeManaged).toBe(managed);
  },
);

it('refuses a bundle with an entry that lies past its end, even an empty one', async () => {
  const bundle = bundleOf(Buffer.from(await compile('extern "C" __global__ void k() {}', 'emu1')), 'gfx942');
  expect(inspectImage(bundle).mayBeManaged).toBe(false);
  // The first entry's offset and size follow the magic and the count.
  bundle.writeUInt32LE(bundle.length + 1, 32);
  bundle.writeUInt32LE(0, 40);
  expect(() => inspectImage(bundle)).toThrow('a bundle entry ends at byte');
});

const nvcc = '/usr/local/cuda/bin/nvcc';
describe.runIf(existsSync(nvcc))("with the CUDA toolkit's compiler", () => {
  function build(qualifier: string, flags: string[]) {
    writeFileSync(join(folder, 'k.cu'), `${qualifier} int x; __global__ void k() { x++; }`);
    execFileSync(nvcc, ['-arch=sm_90', ...flags, 'k.cu', '-o', 'k.out'], { cwd: folder, timeout: 50_000 });
    return inspectImage(readFileSync(join(folder, 'k.out'))).mayBeManaged;
  }

  it.each(['-ptx', '-cubin', '-fatbin'])('sees a managed variable in the output of %s', (flag) => {
    expect([build('__managed__', [flag]), build('__device__', [flag])]).toEqual([true, false]);
  });

  it('does not vouch for a fatbin that is all compressed', () => {
    expect(build('__device__', ['-fatbin', '-Xfatbin=-compress-all'])).toBe(true);
  });
});
