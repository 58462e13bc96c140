import { compilerWavesPerSimd } from './compiler-figure.js';
import {
  blocksByBarriers,
  blocksByRegisters,
  blocksBySgprs,
  blocksByShared,
  registerBudget,
  registersUsed,
  waveSlots,
  wavesPerBlock,
} from './limits.js';
import { type NextLevel, nextLevel } from './next-level.js';
import { type Demand, type OccupancyQuery, resolveQuery } from './query.js';

/** What can keep one more block off a unit. `waves` and `blocks` are the unit's slots for each. */
export type Limiter = 'registers' | 'sgprs' | 'shared' | 'barriers' | 'waves' | 'blocks' | 'launch-bounds';

/** How a kernel fills one unit. */
export interface Occupancy {
  /** Blocks that the hardware holds at once; 0 if the block cannot launch. */
  blocksPerUnit: number;
  wavesPerUnit: number;
  /** The share of the unit's wave slots in use, from 0 to 1. */
  occupancy: number;
  /** Every limit that allows no more than `blocksPerUnit`. */
  limiters: Limiter[];
  /** Null when no change raises the occupancy. */
  next: NextLevel | null;
  /** AMD: the figure that LLVM prints, which is often more than the hardware holds. */
  compilerWavesPerSimd?: number;
  /** Why the block cannot launch, when `blocksPerUnit` is 0. */
  reason?: string;
}

function whyNoLaunch(demand: Demand, limiter: Limiter): string {
  const { arch, blockSize, dynamicShared } = demand;
  if (limiter === 'launch-bounds') {
    return `${blockSize} threads are more than the kernel's launch bounds of ${demand.maxBlockSize}`;
  }
  if (limiter === 'registers') {
    const budget = registerBudget(demand, wavesPerBlock(demand), 1);
    return `a block of ${blockSize} threads may have ${budget} registers per thread, not ${registersUsed(demand)}`;
  }
  if (limiter !== 'shared') return `a unit has too few ${limiter} for one block of ${blockSize} threads`;
  const shared = demand.staticShared + dynamicShared;
  return shared > arch.maxSharedPerBlock
    ? `a block may have ${arch.maxSharedPerBlock} B of shared memory, not ${shared} B`
    : `the function may have ${demand.maxDynamicShared} B of dynamic shared memory, not ${dynamicShared} B`;
}

/**
 * How many blocks of a kernel fit on one unit, what limits them, and what would lift the limit.
 * @throws InputError `unknown-architecture`, or `invalid-value` for a number that no kernel or launch can have.
 */
export function occupancy(query: OccupancyQuery): Occupancy {
  const demand = resolveQuery(query, query.blockSize);
  const waves = wavesPerBlock(demand);
  const slots = waveSlots(demand);
  const byRegisters = blocksByRegisters(demand, waves);
  const bySgprs = blocksBySgprs(demand, waves);
  const byShared = blocksByShared(demand);
  const byBarriers = blocksByBarriers(demand, waves);
  const byWaves = Math.floor(slots / waves);
  const overBounds = demand.blockSize > demand.maxBlockSize;
  const blocks = overBounds
    ? 0
    : Math.min(byRegisters, bySgprs, byShared, byBarriers, byWaves, demand.arch.maxBlocks);

  const limiters: Limiter[] = [];
  if (byRegisters === blocks) limiters.push('registers');
  if (bySgprs === blocks) limiters.push('sgprs');
  if (byShared === blocks) limiters.push('shared');
  if (byBarriers === blocks) limiters.push('barriers');
  if (byWaves === blocks) limiters.push('waves');
  if (demand.arch.maxBlocks === blocks) limiters.push('blocks');
  if (overBounds) limiters.push('launch-bounds');

  const result: Occupancy = {
    blocksPerUnit: blocks,
    wavesPerUnit: blocks * waves,
    occupancy: (blocks * waves) / slots,
    limiters,
    next: null,
  };
  if (demand.arch.vendor === 'amd') result.compilerWavesPerSimd = compilerWavesPerSimd(demand);
  if (blocks === 0) {
    result.reason = whyNoLaunch(demand, limiters[0]!);
    for (let i = 1; i < limiters.length; i++) result.reason += `; ${whyNoLaunch(demand, limiters[i]!)}`;
  }
  result.next = nextLevel(demand, blocks);
  return result;
}
