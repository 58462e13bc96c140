import { invalid, tripleOf, volume, type Triple } from '@gpu/core';
import type { Dim } from '@gpu/hip-native';

/** A launch for the conformance run. A grid of `capacity` is the largest that is safe, in one dimension. */
export interface GridShape {
  readonly grid: Dim | 'capacity';
  readonly block: Dim;
}

/** A shape in full. */
export interface Extent {
  grid: Triple;
  block: Triple;
}

/** Smallest first, so that a slow device can stop early and still have had each dimensionality. */
// prettier-ignore
export const DEFAULT_SHAPES: readonly GridShape[] = [
  { grid: 2, block: 64 },
  { grid: [3, 2], block: [7, 5] },
  { grid: [2, 2, 2], block: [4, 4, 4] },
  { grid: 1, block: 1 },
  { grid: [5, 5, 5], block: [3, 1, 2] },
  { grid: [1, 1, 40], block: [1, 1, 40] },
  { grid: 7, block: 33 },
  { grid: [2, 1, 3], block: [33, 3, 3] },
  { grid: [1, 3], block: [16, 16, 3] },
  { grid: 3, block: 1024 },
  { grid: [4, 4], block: [16, 16] },
  { grid: [1, 1, 40], block: [33, 3, 3] },
  { grid: [5, 5, 5], block: [33, 3, 3] },
  { grid: [5, 5, 5], block: [16, 16, 3] },
  { grid: 'capacity', block: 64 },
  { grid: 'capacity', block: [16, 16] },
];

export function requireTriple(name: string, dim: Dim): Triple {
  const triple = tripleOf(dim);
  if (triple) return triple;
  throw invalid(name, 'an integer of at least 1, or one to three of them', dim);
}

export function dimensions([, y, z]: Triple): number {
  return z > 1 ? 3 : y > 1 ? 2 : 1;
}

export function shapeText({ grid, block }: Extent): string {
  const text = (sizes: Triple): string => sizes.slice(0, dimensions(sizes)).join('×');
  return `grid ${text(grid)}, block ${text(block)}`;
}

/** Names a thread by its rank in the grid. */
export function threadText({ grid, block }: Extent, rank: number): string {
  const position = (index: number, [x, y]: Triple): string =>
    `(${index % x}, ${Math.floor(index / x) % y}, ${Math.floor(index / (x * y))})`;
  const threads = volume(block);
  return `thread ${position(rank % threads, block)} of block ${position(Math.floor(rank / threads), grid)}`;
}
