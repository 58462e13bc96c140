import { blocksInRoom, roomOf, blocksPerUnit, sharedBudget, wavesPerBlock } from './limits.js';
import { integer, invalidValue, type OccupancyQuery, resolveQuery } from './query.js';

const MAX_UNITS = 2 ** 20;

/**
 * The block size that keeps the most threads resident (of equally good sizes, the largest), and the smallest
 * grid of such blocks that fills `units` units. Both are 0 if no block can launch.
 */
export function suggestBlockSize(query: Omit<OccupancyQuery, 'blockSize'> & { units: number }): {
  blockSize: number;
  minGridSize: number;
} {
  const demand = resolveQuery(query, 1);
  const units = integer('units', query.units, 1, MAX_UNITS);
  const room = roomOf(demand);
  let blockSize = 0;
  let blocks = 0;
  for (let waves = Math.ceil(demand.maxBlockSize / demand.waveSize); waves >= 1; waves--) {
    const size = Math.min(waves * demand.waveSize, demand.maxBlockSize);
    const fit = blocksInRoom(demand, room, waves);
    if (fit * size > blocks * blockSize) {
      blockSize = size;
      blocks = fit;
    }
  }
  return { blockSize, minGridSize: blocks * units };
}

/**
 * The bytes of dynamic shared memory that each block can take beyond the query's own, and still reach a wanted
 * `blocksPerUnit` or `occupancy` (by default, the present one). Negative: it must give up that much.
 * Null: no amount of shared memory reaches it.
 */
export function freeSharedMemory(
  query: OccupancyQuery,
  wanted: { blocksPerUnit?: number; occupancy?: number } = {},
): number | null {
  const demand = resolveQuery(query, query.blockSize);
  let blocks = Math.max(1, blocksPerUnit(demand));
  if (wanted.blocksPerUnit !== undefined) {
    blocks = integer('blocksPerUnit', wanted.blocksPerUnit, 1, MAX_UNITS);
  } else if (wanted.occupancy !== undefined) {
    if (!(wanted.occupancy > 0 && wanted.occupancy <= 1)) {
      throw invalidValue('occupancy', 'above 0 and at most 1', wanted.occupancy);
    }
    // The slack keeps 1/3 of 48 waves from rounding up to 17.
    blocks = Math.max(1, Math.ceil((wanted.occupancy * demand.waveSlots) / wavesPerBlock(demand) - 1e-9));
  }
  if (blocksPerUnit({ ...demand, staticShared: 0, dynamicShared: 0 }) < blocks) return null;
  return sharedBudget(demand, blocks) - demand.staticShared - demand.dynamicShared;
}

/**
 * The most blocks that are resident at once on `units` units, and so the largest cooperative grid. On AMD such a grid
 * may not reach every unit: take `units` from `cooperativeUnits` of `@gpu/occupancy/device`.
 */
export function cooperativeCapacity(query: OccupancyQuery & { units: number }): number {
  return blocksPerUnit(resolveQuery(query, query.blockSize)) * integer('units', query.units, 1, MAX_UNITS);
}

/** How a grid of equally long blocks falls into waves, each of which is the device's capacity at most. */
export interface GridTail {
  waves: number;
  /** Blocks in the last wave. */
  tailBlocks: number;
  /** The share of the device's capacity that the last wave uses, from 0 to 1. */
  tailFill: number;
  /** The same over all waves. */
  efficiency: number;
}

export function tailOf(gridSize: number, capacity: number): GridTail | null {
  if (!Number.isSafeInteger(gridSize) || gridSize < 1)
    throw invalidValue('gridSize', 'an integer of 1 or more', gridSize);
  if (capacity === 0) return null;
  const waves = Math.ceil(gridSize / capacity);
  const tailBlocks = gridSize - (waves - 1) * capacity;
  return { waves, tailBlocks, tailFill: tailBlocks / capacity, efficiency: gridSize / (waves * capacity) };
}

/** The tail of a grid of `gridSize` blocks on `units` units. Null if the block cannot launch. */
export function gridTail(query: OccupancyQuery & { units: number; gridSize: number }): GridTail | null {
  return tailOf(query.gridSize, cooperativeCapacity(query));
}
