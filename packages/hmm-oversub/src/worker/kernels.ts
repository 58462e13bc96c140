import type { Device, KernelSet, LaunchConfig, Memory, Region, WaitOptions } from '@gpu/hip-native';
import { CONSTANT_STEP, stepOf, type Values } from './values.js';
import type { Walk } from './walk.js';

type Reachable = Region<'device' | 'mapped' | 'managed'>;

/** What one launch works on: `length` bytes of a walk over `head` followed by `tail`. */
export interface Span {
  readonly head: Reachable;
  readonly tail: Reachable | null;
  /** Where `head` starts in the working set. */
  readonly byteOffset: number;
  readonly walk: Walk;
  readonly start: number;
  readonly length: number;
}

/** The outcome of comparing words with what is due. */
export interface WordCounts {
  readonly examinedWords: number;
  readonly badWords: number;
  /** In bytes. It is infinite if no word is bad. */
  readonly firstBadOffset: number;
}

const BLOCK_SIZE = 256;
const VECTOR_BYTES = 16;
const TILE_BYTES = BLOCK_SIZE * 64 * VECTOR_BYTES;
const COUNTS_BYTES = 24;
const SPAN_TYPES = ['ptr', 'ptr', 'bytes:48'] as const;
const SIGNATURES = {
  fill: [...SPAN_TYPES, 'u32'],
  advance: [...SPAN_TYPES, 'u32', 'u32'],
  add: [...SPAN_TYPES, 'f32'],
  verify: [...SPAN_TYPES, 'u32', 'u32', 'u32', 'ptr'],
} as const;

function mostBlocks({ info }: Device): number {
  return info.units * Math.max(1, Math.floor(info.limits.threadsPerUnit / BLOCK_SIZE));
}

/** The kernels of `passes.hip`. They all run on `device.stream`. */
export class PassKernels {
  private constructor(
    private readonly kernels: KernelSet<typeof SIGNATURES>,
    private readonly tallies: Memory<'device'>,
  ) {
    tallies.fill(0);
  }

  static async load(device: Device, options: WaitOptions): Promise<PassKernels> {
    const kernels = await device.kernels(
      new URL('../kernels/passes.hip', import.meta.url),
      SIGNATURES,
      options,
    );
    return new PassKernels(kernels, await device.alloc(mostBlocks(device) * COUNTS_BYTES, options));
  }

  fillUnique(span: Span, seed: number): void {
    this.kernels.fill.launch(...this.#over(span), seed);
  }

  advanceUnique(span: Span, pass: number): void {
    const { scale, shift } = stepOf(pass);
    this.kernels.advance.launch(...this.#over(span), scale, shift);
  }

  addConstant(span: Span): void {
    this.kernels.add.launch(...this.#over(span), CONSTANT_STEP);
  }

  verify(span: Span, { seed, scale, shift }: Values): void {
    this.kernels.verify.launch(...this.#over(span), seed, scale, shift, this.tallies);
  }

  /** What {@link verify} has found since the last call. */
  async takeCounts(options: WaitOptions): Promise<WordCounts> {
    const counts = await this.tallies.readAs(BigUint64Array, options);
    this.tallies.fill(0);
    // Without concurrent managed access, the host may touch managed memory only while the device is idle.
    await this.tallies.device.stream.synchronize(options);
    const sum = { examinedWords: 0, badWords: 0, firstBadOffset: Infinity };
    for (let at = 0; at < counts.length; at += 3) {
      sum.examinedWords += Number(counts[at]);
      sum.badWords += Number(counts[at + 1]);
      if (counts[at + 1]) sum.firstBadOffset = Math.min(sum.firstBadOffset, 4 * Number(counts[at + 2]));
    }
    return sum;
  }

  #over(span: Span): [LaunchConfig, Reachable, Reachable | null, Uint32Array] {
    const { head, tail, byteOffset, walk, start, length } = span;
    const words = new Uint32Array(12);
    [head.byteLength, byteOffset, start, start + length].forEach((bytes, at) => {
      words.set([bytes / VECTOR_BYTES, bytes / VECTOR_BYTES / 2 ** 32], 2 * at);
    });
    words.set(walk.words, 8);
    const grid = Math.min(mostBlocks(head.device), Math.ceil(length / TILE_BYTES));
    return [{ grid, block: BLOCK_SIZE }, head, tail, words];
  }
}
