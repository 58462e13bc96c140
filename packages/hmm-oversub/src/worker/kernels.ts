import type { Device, Kernel, LaunchConfig, Memory, Module, Region, WaitOptions } from '@gpu/hip-native';
import { constantStep, stepOf, type Values } from './values.js';
import type { Walk } from './walk.js';

type Reachable = Region<'device' | 'mapped' | 'managed'>;

/** What one launch works on: `length` bytes of a walk over `head` followed by `tail`. */
export interface Span {
  readonly head: Reachable;
  readonly tail: Reachable | null;
  /** Of `head` in the working set. */
  readonly byteOffset: number;
  readonly walk: Walk;
  readonly start: number;
  readonly length: number;
}

/** The outcome of comparing words with what is due. */
export interface Tally {
  readonly examinedWords: number;
  readonly badWords: number;
  /** In bytes; infinite if none is bad. */
  readonly firstBadOffset: number;
}

const block = 256;
const vectorBytes = 16;
const tileBytes = block * 64 * vectorBytes;
const tallyBytes = 24;
const spanTypes = ['ptr', 'ptr', 'bytes:48'] as const;
type Taking<Rest extends readonly ('u32' | 'f32' | 'ptr')[]> = Kernel<
  readonly [...typeof spanTypes, ...Rest]
>;

function mostBlocks({ info }: Device): number {
  return info.units * Math.max(1, Math.floor(info.limits.threadsPerUnit / block));
}

/** The kernels of `passes.hip`. They all run on `device.stream`. */
export class PassKernels {
  readonly #fill: Taking<['u32']>;
  readonly #advance: Taking<['u32', 'u32']>;
  readonly #add: Taking<['f32']>;
  readonly #verify: Taking<['u32', 'u32', 'u32', 'ptr']>;

  private constructor(
    module: Module,
    private readonly tallies: Memory<'device'>,
  ) {
    this.#fill = module.kernel('fill', [...spanTypes, 'u32']);
    this.#advance = module.kernel('advance', [...spanTypes, 'u32', 'u32']);
    this.#add = module.kernel('add', [...spanTypes, 'f32']);
    this.#verify = module.kernel('verify', [...spanTypes, 'u32', 'u32', 'u32', 'ptr']);
    tallies.fill(0);
  }

  static async load(device: Device, options: WaitOptions): Promise<PassKernels> {
    const module = await device.loadKernels(new URL('../kernels/passes.hip', import.meta.url), options);
    return new PassKernels(module, await device.alloc(mostBlocks(device) * tallyBytes, options));
  }

  fillUnique(span: Span, seed: number): void {
    this.#fill.launch(...this.#over(span), seed);
  }

  advanceUnique(span: Span, pass: number): void {
    const { scale, shift } = stepOf(pass);
    this.#advance.launch(...this.#over(span), scale, shift);
  }

  addConstant(span: Span): void {
    this.#add.launch(...this.#over(span), constantStep);
  }

  verify(span: Span, { seed, scale, shift }: Values): void {
    this.#verify.launch(...this.#over(span), seed, scale, shift, this.tallies);
  }

  /** What {@link verify} has found since the last call. */
  async takeTally(options: WaitOptions): Promise<Tally> {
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
      words.set([bytes / vectorBytes, bytes / vectorBytes / 2 ** 32], 2 * at);
    });
    words.set(walk.words, 8);
    const grid = Math.min(mostBlocks(head.device), Math.ceil(length / tileBytes));
    return [{ grid, block }, head, tail, words];
  }
}
