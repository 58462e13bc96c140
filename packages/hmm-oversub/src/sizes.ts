export const KiB = 2 ** 10;
export const MiB = 2 ** 20;
export const GiB = 2 ** 30;

/** Working sets, and their parts, are whole numbers of these. */
export const PAGE_BYTES = 4 * KiB;

/** Cuts `0..total` into pieces of at most `size`. */
export function* pieces(total: number, size: number): Generator<[start: number, length: number]> {
  for (let start = 0; start < total; start += size) yield [start, Math.min(size, total - start)];
}

/** In GB/s, which are powers of ten as in a link's specification. */
export function gigabytesPerSecond(bytes: number, ms: number): number {
  return bytes / ms / 1e6;
}
