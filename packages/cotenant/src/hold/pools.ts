/** How a hold fits a device's pools: the sets of units to which blocks are dealt in turn, with or without room. */
import { freeIn } from '@gpu/occupancy/device';

export type Pools = readonly number[][];

/** A grid that puts blocks on every free unit, so that those on the chosen units can stay and the others leave. */
export interface CoveringGrid {
  readonly grid: number;
  readonly chosen: readonly number[];
  /** The pools that are dealt more blocks than they have room for, and how many more. */
  readonly surplus: readonly { readonly pool: readonly number[]; readonly blocks: number }[];
}

export function coveringGrid(
  pools: Pools,
  chosen: readonly number[],
  taken: ReadonlySet<number>,
  blocksPerUnit: number,
): CoveringGrid {
  const largest = Math.max(...pools.map((pool) => pool.length));
  // With one pool, blocks that find no room hold back none that is needed.
  const surplus = (pools.length > 1 ? pools : [])
    .map((pool) => ({ pool, blocks: (largest - freeIn(pool, taken)) * blocksPerUnit }))
    .filter(({ blocks }) => blocks > 0);
  return { grid: pools.length * largest * blocksPerUnit, chosen, surplus };
}

/** The most blocks that are certain to leave a free unit in every pool, when the dispatcher places them. */
export function mostDealtSafely(pools: Pools, taken: ReadonlySet<number> = new Set()): number {
  return pools.length * (Math.min(...pools.map((pool) => freeIn(pool, taken))) - 1);
}

/** The most units that leave a free one in every pool, when they are chosen. */
export function mostChosenSafely(pools: Pools): number {
  return pools.flat().length - pools.length;
}
