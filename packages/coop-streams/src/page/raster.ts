/** Paints blocks straight into pixels: a hundred thousand calls of `fillRect` would take many frames. */
import type { PageData } from './data.js';
import type { View } from './span.js';

/** Thinner than this, a block or a row has no room for a gap after it. */
const GAP_FROM_PIXELS = 4;

export class Raster {
  readonly image: ImageData;
  readonly #pixels: Uint32Array;
  /** For each pixel, one more than the number of the block that it shows, counted through all launches. */
  readonly #owners: Uint32Array;
  readonly #firstBlocks: number[] = [];

  constructor(
    private readonly data: PageData,
    readonly width: number,
    readonly height: number,
  ) {
    this.image = new ImageData(width, height);
    this.#pixels = new Uint32Array(this.image.data.buffer);
    this.#owners = new Uint32Array(width * height);
    data.launches.reduce((first, { line }) => (this.#firstBlocks.push(first), first + line.length), 1);
  }

  /** Colours are words in the image's own byte order. */
  paint(view: View, background: number, colours: number[]): void {
    this.#pixels.fill(background);
    this.#owners.fill(0);
    const edges = this.lineEdges(view);
    // Where several blocks share a pixel, the smaller launch shows.
    const { launches } = this.data;
    const order = [...launches.keys()].sort((a, b) => launches[b]!.line.length - launches[a]!.line.length);
    for (const at of order) this.#paintLaunch(at, view, edges, colours[at % colours.length]!);
  }

  blockAt(x: number, y: number): { launch: number; block: number } | undefined {
    const inside = x >= 0 && x < this.width && y >= 0 && y < this.height;
    const owner = inside ? this.#owners[Math.floor(y) * this.width + Math.floor(x)]! : 0;
    const launch = this.#firstBlocks.findLastIndex((first) => first <= owner);
    return launch < 0 ? undefined : { launch, block: owner - this.#firstBlocks[launch]! };
  }

  /** For each line, its first row of pixels and the one after its last. */
  lineEdges({ rows }: View): Int32Array {
    const { units, slotsPerUnit } = this.data;
    const edges = new Int32Array(2 * units.length * slotsPerUnit);
    const rowHeight = this.height / rows.size;
    const rowGap = rowHeight < GAP_FROM_PIXELS ? 0 : Math.max(1, Math.round(Math.min(rowHeight / 10, 6)));
    for (let row = 0; row < units.length; row++) {
      const [top, next] = [row, row + 1].map((edge) => Math.round(rows.shareOf(edge) * this.height));
      const slotHeight = (next! - top! - rowGap) / slotsPerUnit;
      for (let slot = 0; slot < slotsPerUnit; slot++) {
        const from = top! + Math.floor(slot * slotHeight);
        const until = top! + Math.floor((slot + 1) * slotHeight) - (slotHeight < GAP_FROM_PIXELS ? 0 : 1);
        const at = 2 * (row * slotsPerUnit + slot);
        edges[at] = Math.max(0, from);
        edges[at + 1] = Math.min(this.height, Math.max(until, from + 1));
      }
    }
    return edges;
  }

  #paintLaunch(at: number, { time }: View, edges: Int32Array, colour: number): void {
    const { startMs, endMs, line } = this.data.launches[at]!;
    const [width, pixels, owners, first] = [this.width, this.#pixels, this.#owners, this.#firstBlocks[at]!];
    const [paintedFrom, paintedUntil] = [new Int32Array(this.height), new Int32Array(this.height)];
    const perMs = width / time.size;
    for (let block = 0; block < line.length; block++) {
      const start = Math.floor((startMs[block]! - time.from) * perMs);
      const end = Math.floor((endMs[block]! - time.from) * perMs);
      const left = Math.max(0, start);
      const right = Math.min(width, end - start < GAP_FROM_PIXELS ? Math.max(end, start + 1) : end - 1);
      if (left >= right) continue;
      for (let y = edges[2 * line[block]!]!, until = edges[2 * line[block]! + 1]!; y < until; y++) {
        // Many slots share a row of pixels, and their blocks mostly cover the same part of it.
        const covered = left >= paintedFrom[y]! && left <= paintedUntil[y]!;
        const from = covered ? paintedUntil[y]! : left;
        if (from >= right) continue;
        pixels.fill(colour, y * width + from, y * width + right);
        owners.fill(first + block, y * width + from, y * width + right);
        if (!covered) paintedFrom[y] = left;
        paintedUntil[y] = right;
      }
    }
  }
}
