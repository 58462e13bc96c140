import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile } from '@gpu/hip-native';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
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
