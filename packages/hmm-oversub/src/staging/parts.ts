import type { Region } from '@gpu/hip-native';

/** The slices that hold a range of the bytes of some regions laid end to end, each with its offset in that range. */
export function* slicesOf(
  regions: readonly Region[],
  byteOffset: number,
  byteLength: number,
): Generator<[slice: Region, offset: number]> {
  let base = 0;
  for (const region of regions) {
    const start = Math.max(byteOffset, base);
    const end = Math.min(byteOffset + byteLength, base + region.byteLength);
    if (start < end) yield [region.slice(start - base, end - start), start - byteOffset];
    base += region.byteLength;
  }
}
