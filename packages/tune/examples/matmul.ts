import { readFile, writeFile } from 'node:fs/promises';
import { decodeFloats, encodeFloats } from '@gpu/hip-native';
import { renderDocument } from '@gpu/report';
import { tune, tuningKind } from '@gpu/tune';

const n = Number(process.argv[2] ?? 1400);
const random = (): number[] => Array.from({ length: n * n }, () => 2 * Math.random() - 1);
const [a, b] = [encodeFloats('f16', random()), encodeFloats('f16', random())];

// The reference starts from the same halves, and sums in double precision.
function product(left: Float32Array, right: Float32Array, size: number): Float64Array {
  const sums = new Float64Array(size * size);
  for (let row = 0; row < sums.length; row += size) {
    for (let k = 0; k < size; k++) {
      const factor = left[row + k]!;
      for (let column = 0; column < size; column++) sums[row + column]! += factor * right[k * size + column]!;
    }
  }
  return sums;
}
const expected = product(decodeFloats('f16', a), decodeFloats('f16', b), n);

const tuning = await tune({
  source: await readFile(new URL('matmul.hip', import.meta.url), 'utf8'),
  kernel: 'matmul<gpu::half, TILE, EACH>',
  signature: ['ptr', 'ptr', 'ptr', 'i32', 'i32', 'i32'],
  arguments: [a, b, { type: 'f16', expected, tolerance: { absolute: 1e-3, relative: 1e-3 } }, n, n, n],
  defines: { TILE: [32, 64, 128], EACH: [2, 4, 8] },
  launch: ({ TILE, EACH }) => ({
    grid: [Math.ceil(n / TILE), Math.ceil(n / TILE)],
    block: [TILE / EACH, TILE / EACH],
  }),
});
process.stdout.write(renderDocument(tuningKind, tuning, 'text'));
await writeFile('matmul.json', renderDocument(tuningKind, tuning, 'json'));
