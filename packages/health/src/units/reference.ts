/** The digests of kernels/work.h, by the host's own arithmetic. */
import { fma32, fma64 } from './fma.js';

export const BLOCK_THREADS = 512;
export const PAIRS = 4;
const FIRST_STEPS = 4;
export const STEPS_PER_ROUND = 32;

/** The matrix unit multiplies an m × k matrix by a k × n one. */
export interface MatrixShape {
  m: number;
  n: number;
  k: number;
}

function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  word = Math.imul(word ^ (word >>> 15), 0x846ca68b);
  return (word ^ (word >>> 16)) >>> 0;
}

const fold = (digest: number, word: number): number => (Math.imul(digest, 0x9e3779b1) + word) >>> 0;
const rotate = (word: number): number => (word << 7) | (word >>> 25);

/** The sum of `count` words, modulo 2^32. */
function total(count: number, wordOf: (nth: number) => number): number {
  let sum = 0;
  for (let nth = 0; nth < count; nth++) sum = (sum + wordOf(nth)) >>> 0;
  return sum;
}

interface Arithmetic {
  number(word: number): number;
  nextX(x: number, y: number, factor: number): number;
  nextY(x: number, y: number, factor: number): number;
  fold(digest: number, value: number): number;
}

const bits = new DataView(new ArrayBuffer(8));

const arithmetics = {
  fp32: {
    number(word) {
      bits.setUint32(0, (word & 0x807fffff) | 0x3f000000);
      return bits.getFloat32(0);
    },
    nextX: (x, y, factor) => fma32(factor, y, x),
    nextY: (x, y, factor) => fma32(-factor, x, y),
    fold(digest, value) {
      bits.setFloat32(0, value);
      return fold(digest, bits.getUint32(0));
    },
  },
  fp64: {
    number(word) {
      bits.setUint32(0, (word & 0x800fffff) | 0x3fe00000);
      bits.setUint32(4, scramble(word));
      return bits.getFloat64(0);
    },
    nextX: (x, y, factor) => fma64(factor, y, x),
    nextY: (x, y, factor) => fma64(-factor, x, y),
    fold(digest, value) {
      bits.setFloat64(0, value);
      return fold(fold(digest, bits.getUint32(0)), bits.getUint32(4));
    },
  },
  int32: {
    number: (word) => word | 1,
    nextX: (x, y, factor) => (Math.imul(x, factor) + y) | 0,
    nextY: (x, y) => rotate(y) ^ x,
    fold,
  },
} satisfies Record<string, Arithmetic>;

export function arithmeticDigest(kind: keyof typeof arithmetics, seed: number, rounds: number): number {
  const arithmetic: Arithmetic = arithmetics[kind];
  return total(BLOCK_THREADS, (thread) => {
    const draw = (nth: number): number =>
      arithmetic.number(scramble(scramble(seed) + nth * BLOCK_THREADS + thread));
    let digest = 0;
    for (let pair = 0; pair < PAIRS; pair++) {
      let x = draw(3 * pair);
      let y = draw(3 * pair + 1);
      const [own, common] = [draw(3 * pair + 2), arithmetic.number(scramble(scramble(seed) - 1 - pair))];
      for (let step = -FIRST_STEPS; step < rounds * STEPS_PER_ROUND; step++) {
        const factor = step < 0 ? own : common;
        x = arithmetic.nextX(x, y, factor);
        y = arithmetic.nextY(x, y, factor);
      }
      digest = arithmetic.fold(arithmetic.fold(digest, x), y);
    }
    return scramble(digest);
  });
}

export function sharedDigest(words: number, seed: number, rounds: number): number {
  return total(words, (at) => {
    let word = scramble(scramble(seed) + at);
    for (let round = 0; round < rounds; round++) word = fold(rotate(word), at);
    return scramble(word);
  });
}

/** Each element of a left operand is in `n` of the sums, and each of a right one in `m`. */
export function matrixDigest({ m, n, k }: MatrixShape, waveSize: number, seed: number): number {
  const whole = (key: number): number => 1 + (scramble(key) % 7);
  return total(BLOCK_THREADS / waveSize, (wave) => {
    const key = scramble(scramble(seed) + wave);
    const left = total(m * k, (nth) => whole(key + nth));
    const right = total(k * n, (nth) => whole(~key + nth));
    return n * left * whole(key - 1) + m * right * whole(key - 2);
  });
}
