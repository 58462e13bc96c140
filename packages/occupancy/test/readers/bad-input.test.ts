import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { archiveOf, bytesOf, countByTarget, edited, fixture, read } from './fixtures.js';

const refusal = (code, cause) => ({ name: 'InputError', code, message: expect.stringMatching(cause) });
/** Where the first entry of a fatbin starts. */
const ENTRY = 16;

describe('an input with no kernel to list', () => {
  it.each([
    ['a missing file', () => fixture('absent.so'), 'file-not-found', /absent\.so: no such file/],
    ['an empty file', () => new Uint8Array(), 'foreign-file', /empty/],
    [
      'a picture',
      () => Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0', 'latin1'),
      'foreign-file',
      /not a cubin/,
    ],
    ['source code', () => fixture('sources/kernels.cu'), 'foreign-file', /-Xptxas -v/],
    ['a gzip file', () => gzipSync(bytesOf('ptxas.log')), 'foreign-file', /gzip/],
    ['a thin archive', () => Buffer.from('!<thin>\n'), 'foreign-file', /thin archive/],
    ['PTX', () => fixture('sources/launched.ptx'), 'ptx-only', /only PTX for sm_90a/],
    [
      'PTX behind a licence',
      () =>
        Buffer.concat([
          Buffer.from(`/*\n${' * terms\n'.repeat(200)} */\n`),
          readFileSync(fixture('sources/launched.ptx')),
        ]),
      'ptx-only',
      /only PTX for sm_90a/,
    ],
    ['a PTX-only fatbin', () => fixture('ptx-only.fatbin'), 'ptx-only', /only PTX for sm_90/],
    ['an object of bitcode', () => fixture('bitcode.o'), 'no-machine-code', /bitcode.*linked program/],
    ['code object v2', () => edited('v3.gfx906.co', (b) => (b[8] = 0)), 'unsupported-format', /version 2/],
    [
      'a future cubin',
      () => edited('linked.cubin', (b) => (b[8] = 9)),
      'unsupported-format',
      /ABI version 9/,
    ],
    ['a future bundle', () => edited('zstd.hipfb', (b) => (b[4] = 9)), 'unsupported-format', /version 9/],
    ['a number', () => 7, 'invalid-argument', /pathOrBytes must be/],
  ])('is refused: %s', async (_, input, code, cause) => {
    await expect(read(input())).rejects.toMatchObject(refusal(code, cause));
  });

  it.skipIf(process.platform !== 'linux')('is refused: a host program', async () => {
    await expect(read(readFileSync('/bin/sh'))).rejects.toMatchObject(refusal('no-gpu-code', /no GPU code/));
  });
});

it.each([
  'kernels.sm_90.cubin',
  'zstd.fatbin',
  'kernels.gfx942.co',
  'plain.hipfb',
  'zstd.hipfb',
  'libkernels.so',
  'libmixed.a',
  'kernels.dll',
])('refuses %s whole when it is cut short', async (name) => {
  const bytes = bytesOf(name);
  for (const length of [40, bytes.length >> 1, bytes.length - 700]) {
    await expect(read(bytes.subarray(0, length))).rejects.toMatchObject(
      refusal('truncated-binary', /truncated/),
    );
  }
});

describe('one bad image', () => {
  const library = bytesOf('libkernels.so');
  const fatbin = library.indexOf(Buffer.from('50ed55ba', 'hex'));

  it.each([
    ['damaged data', (b) => b.fill(0xff, fatbin + 100, fatbin + 200), /sm_80 image at byte \d+: corrupt/],
    ['an unknown kind', (b) => (b[fatbin + ENTRY] = 0x77), /kind 119 is not supported/],
    [
      'a false size',
      (b) => b.writeUInt32LE(2 ** 29, fatbin + ENTRY + 56),
      /does not yield the 536870912 bytes/,
    ],
  ])('with %s is a warning, and the rest is listed', async (_, edit, cause) => {
    const { kernels, warnings } = await read(edited('libkernels.so', edit));
    expect(countByTarget(kernels)).toEqual({ sm_80: 1, sm_90: 9 });
    expect(warnings).toEqual([expect.stringMatching(cause)]);
  });

  it.each([0, 9, ENTRY + 6])(
    'does not hide the next fatbin when byte %i of its own is damaged',
    async (at) => {
      const { byName, warnings } = await read(edited('libkernels.so', (b) => (b[fatbin + at] = 0xff)));
      expect(Object.keys(byName)).toEqual(['second']);
      expect(warnings).toHaveLength(1);
    },
  );

  it('in an archive is named by its member, as text', async () => {
    const archive = archiveOf({
      '\x1b]0;x\x07.o/': bytesOf('hip.o').subarray(0, 900),
      'b.o/': bytesOf('second.o'),
    });
    const { kernels, warnings } = await read(archive);
    expect(kernels).toHaveLength(1);
    expect(warnings).toEqual([expect.stringContaining('\\x1b]0;x\\x07.o: truncated')]);
  });

  it('in a stream ends the stream', async () => {
    const damaged = edited('large.hipfb', (b) => b.fill(0xff, 60, 400));
    await expect(read(damaged)).rejects.toMatchObject({ code: expect.stringMatching(/corrupt|truncated/) });
  });

  it('many times over gives a bounded number of warnings', async () => {
    const bad = edited('lz4.fatbin', (b) => (b[ENTRY] = 0x77));
    const { warnings } = await read(Buffer.concat([...Array(200).fill(bad), bytesOf('lz4.fatbin')]));
    expect(warnings).toHaveLength(51);
    expect(warnings.at(-1)).toMatch(/150 more warnings/);
  });
});

describe('the limits', () => {
  it('refuse a cubin that decompresses to over 1 GiB', async () => {
    const bomb = edited('lz4.fatbin', (b) => b.writeUInt32LE(2 ** 30 + 1, ENTRY + 56));
    await expect(read(bomb)).rejects.toMatchObject(refusal('input-too-large', /limit is 1 GiB/));
  });

  it('refuse a bundle that decompresses to over 16 GiB', async () => {
    const bomb = edited('zstd.hipfb', (b) => b.writeBigUInt64LE(2n ** 34n + 1n, 16));
    await expect(read(bomb)).rejects.toMatchObject(refusal('input-too-large', /limit is 16 GiB/));
  });

  it.each([
    ['junk', Buffer.alloc(0), /not an offload bundle/],
    ['a bundle and then junk', bytesOf('plain.hipfb'), /bytes follow the last entry/],
  ])('refuse 8 GiB of %s from its first bytes', async (_, start, cause) => {
    // A zstd frame of one raw block, then blocks that each repeat a zero 2^17 times.
    const block = (type, size, last = 0) =>
      Buffer.from(Uint32Array.of((size << 3) | (type << 1) | last).buffer, 0, 3);
    const zeros = Buffer.concat([block(1, 2 ** 17), Buffer.alloc(1)]);
    const frame = Buffer.concat([
      Buffer.from('28b52ffd0050', 'hex'),
      block(0, start.length),
      start,
      ...Array(2 ** 16).fill(zeros),
      block(0, 0, 1),
    ]);
    const header = bytesOf('zstd.hipfb').subarray(0, 32);
    header.writeUInt32LE(32 + frame.length, 8);
    header.writeBigUInt64LE(BigInt(start.length + 2 ** 33), 16);
    await expect(read(Buffer.concat([header, frame]))).rejects.toMatchObject(
      refusal('corrupt-binary', cause),
    );
  });

  it('allow containers 8 deep, and no deeper', async () => {
    const nested = (depth) =>
      depth === 0 ? bytesOf('v3.gfx906.co') : archiveOf({ 'a/': nested(depth - 1) });
    expect((await read(nested(8))).kernels).toHaveLength(1);
    await expect(read(nested(9))).rejects.toMatchObject(refusal('nested-too-deep', /8 deep/));
  });

  it.skipIf(process.platform === 'win32')('refuse a pipe that never ends', async () => {
    await expect(read('/dev/zero')).rejects.toMatchObject(refusal('input-too-large', /256 MiB/));
  });
});
