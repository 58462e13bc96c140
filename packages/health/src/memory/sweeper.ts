/** Sweeps patterns over buffers of device memory, and collects the words that were wrong. */
import type { Device, Memory, Region } from '@gpu/hip-native';
import { memoryKernels, type MemoryKernels } from '../kernels.js';
import type { Pass } from './patterns.js';

/** As in kernels/memory.hip. A buffer's size is a multiple of the bytes that a block takes. */
export const BLOCK_BYTES = 16384;
const BLOCK_THREADS = 256;
const KEPT_ERRORS = 256;
const COUNTED_ERRORS = 2 ** 20;

export interface WrongWord {
  /** The number that its pass was given. */
  pass: number;
  offset: number;
  expected: bigint;
  seen: bigint;
}

/** Offsets count through the buffers as if they lay end to end. */
export interface MemoryErrors {
  /** Of wrong reads, so a word counts once in each pass that finds it wrong. */
  count: number;
  /** Counting stopped, so the other fields cover only the first errors. */
  overflowed: boolean;
  /** Each bit that was wrong in any word. */
  bits: bigint;
  leastOffset: number;
  greatestOffset: number;
  first: WrongWord[];
}

export class Sweeper implements Disposable {
  private constructor(
    private readonly kernels: MemoryKernels,
    private readonly buffers: readonly Region<'device'>[],
    private readonly log: Memory<'device', BigUint64Array>,
  ) {}

  static async open(device: Device, buffers: readonly Region<'device'>[]): Promise<Sweeper> {
    const kernels = await memoryKernels(device);
    return new Sweeper(kernels, buffers, await device.upload(new BigUint64Array(4 + 4 * KEPT_ERRORS)));
  }

  /** Queues a pass over all the buffers. Its errors carry `number`. */
  sweep({ expected, next, downwards = false }: Pass, number = 0): void {
    const kernel = this.kernels[expected ? (next ? 'replace_pattern' : 'read_pattern') : 'write_pattern'];
    const patterns = [expected, next].flatMap((pattern) => [pattern?.factor ?? 0n, pattern?.mask ?? 0n]);
    let end = 0;
    const placed = this.buffers.map((buffer) => ({
      buffer,
      base: (end += buffer.byteLength) - buffer.byteLength,
    }));
    for (const { buffer, base } of downwards ? placed.reverse() : placed) {
      const pass = BigUint64Array.of(BigInt(base), ...patterns, BigInt(number), BigInt(downwards));
      kernel.launch({ grid: buffer.byteLength / BLOCK_BYTES, block: BLOCK_THREADS }, buffer, this.log, pass);
    }
  }

  /** What all the passes so far have found, if anything. */
  async errors(): Promise<MemoryErrors | undefined> {
    const words = await this.log.read();
    const [count = 0n, bits = 0n, invertedLeast = 0n, greatest] = words;
    if (count === 0n) return undefined;
    const first = Array.from({ length: Math.min(Number(count), KEPT_ERRORS) }, (_, nth): WrongWord => {
      const [pass, offset, expected = 0n, seen = 0n] = words.subarray(4 + 4 * nth);
      return { pass: Number(pass), offset: Number(offset), expected, seen };
    });
    return {
      count: Number(count),
      overflowed: count >= COUNTED_ERRORS,
      bits,
      leastOffset: Number(BigInt.asUintN(64, ~invertedLeast)),
      greatestOffset: Number(greatest),
      first,
    };
  }

  [Symbol.dispose](): void {
    this.log.dispose();
  }
}
