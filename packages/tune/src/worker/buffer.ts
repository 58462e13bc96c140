import type { Device, Memory, Region } from '@gpu/hip-native';
import type { MemoryArgument } from '../arguments.js';
import { bytesOf, mismatch, poison, STORAGE } from '../elements.js';

/** The margin on each side of an argument. A variant that overruns a ragged size lands in it. */
const MARGIN_BYTES = 4096;

/** The bytes in what a kernel must not depend on. The two kinds of margin differ, so that a copy from one to the other shows. */
export interface Filling {
  readonly inputMargin: number;
  readonly writableMargin: number;
  /** For an output with no `initial`. The default is a value that is wrong for each element. */
  readonly output?: number;
}

/** No one value shows every mistake: `fmaxf` passes over a NaN, and adding 1 does not change a large float. */
export const FILLINGS = {
  // In each floating-point format these are a NaN, and a negative number near 0.
  poison: { inputMargin: 0xff, writableMargin: 0xa5 },
  // These are large and positive, and large and negative.
  high: { inputMargin: 0x7b, writableMargin: 0x7a, output: 0x7b },
  low: { inputMargin: 0xfb, writableMargin: 0xfa, output: 0xfb },
} as const satisfies Record<string, Filling>;

/** One argument's memory on the device, between two margins. It lives as long as its device. */
export class ArgumentBuffer {
  /** What the kernel is given. */
  readonly region: Region<'device'>;
  readonly #seen: Uint8Array;

  private constructor(
    private readonly argument: MemoryArgument,
    /** All that the memory holds before a run, with its margins. */
    private readonly image: Uint8Array,
    private readonly memory: Memory<'device'>,
    /** A copy on the device, for an argument that each run both reads and changes. */
    private readonly spare: Memory<'device'> | undefined,
  ) {
    this.region = memory.slice(MARGIN_BYTES, image.length - 2 * MARGIN_BYTES);
    this.#seen = new Uint8Array(image.length);
  }

  static async create(device: Device, argument: MemoryArgument): Promise<ArgumentBuffer> {
    const { initial, writable, reference } = argument;
    const bytes =
      initial?.byteLength ?? reference!.expected.length * STORAGE[reference!.type].BYTES_PER_ELEMENT;
    const image = new Uint8Array(bytes + 2 * MARGIN_BYTES);
    if (initial) image.set(bytesOf(initial), MARGIN_BYTES);
    const spare = writable && initial ? await device.alloc(bytes) : undefined;
    return new ArgumentBuffer(argument, image, await device.alloc(image.length), spare);
  }

  /** Starts again from the host's data, which no kernel can have damaged. */
  async reset({ inputMargin, writableMargin, output }: Filling): Promise<void> {
    const { initial, writable, reference } = this.argument;
    const margin = writable ? writableMargin : inputMargin;
    const content = this.image
      .fill(margin, 0, MARGIN_BYTES)
      .fill(margin, -MARGIN_BYTES)
      .subarray(MARGIN_BYTES, -MARGIN_BYTES);
    if (!initial) {
      if (output === undefined) poison(content, reference!);
      else content.fill(output);
    }
    await this.memory.write(this.image);
    this.spare?.copyFrom(this.region);
  }

  /** Queues undoing what a run did to the data that the next one reads. */
  restore(): void {
    if (this.spare) this.region.copyFrom(this.spare);
  }

  /** What a run since the last {@link reset} did wrong here, if anything. */
  async fault(name: string): Promise<string | undefined> {
    const { writable, reference } = this.argument;
    const seen = await this.memory.readInto(this.#seen);
    const changed = (start: number, end?: number): boolean =>
      Buffer.compare(seen.subarray(start, end), this.image.subarray(start, end)) !== 0;
    if (changed(0, MARGIN_BYTES)) return `it wrote before the start of ${name}`;
    if (changed(-MARGIN_BYTES)) return `it wrote past the end of ${name}`;
    if (!writable && changed(0))
      return `it changed ${name}, which is an input; if it may, give that as { initial }`;
    const wrong = reference && mismatch(seen.subarray(MARGIN_BYTES, -MARGIN_BYTES), reference);
    return wrong && `${name} has ${wrong}`;
  }
}
