import {
  blocksByBarriers,
  blocksByRegisters,
  blocksBySgprs,
  blocksByShared,
  blocksBySlots,
  blocksOfWaves,
  registerBudget,
  sgprBudget,
  sharedBudget,
  splitRegisters,
  waveSlots,
  wavesPerBlock,
} from './limits.js';
import type { Demand, OccupancyQuery } from './query.js';

/** The nearest change that raises a kernel's occupancy. */
export interface NextLevel {
  /** What the change gives. */
  blocksPerUnit: number;
  occupancy: number;
  /** The fields of the query to replace, all together: `occupancy({ ...query, ...next.change })`. */
  change: Partial<Omit<OccupancyQuery, 'arch'>>;
  /** `168 registers or fewer: 3 blocks`. */
  summary: string;
}

const and = (said: string, more: string): string => (said === '' ? more : `${said} and ${more}`);

/**
 * The waves per block, nearest to `waves`, at which `blocksAt` puts more than `resident` waves on a unit;
 * 0 if there is none.
 */
function nearestBetterSize(
  demand: Demand,
  waves: number,
  resident: number,
  blocksAt: (demand: Demand, waves: number) => number,
): number {
  const most = Math.floor(demand.maxBlockSize / demand.waveSize);
  for (let less = Math.min(waves - 1, most), more = waves + 1; less >= 1 || more <= most; less--, more++) {
    if (less >= 1 && blocksAt(demand, less) * less > resident) return less;
    if (more <= most && blocksAt(demand, more) * more > resident) return more;
  }
  return 0;
}

function cutRegisters(goal: Demand, waves: number, blocks: number, next: NextLevel): void {
  const { registers, agprs } = splitRegisters(goal, registerBudget(goal, waves, blocks));
  if (registers < goal.registers) {
    next.change.registers = goal.registers = registers;
    const name = goal.arch.vendor === 'nvidia' ? 'registers' : 'VGPRs';
    next.summary = and(next.summary, `${registers} ${name} or fewer`);
  }
  if (agprs < goal.agprs) {
    next.change.agprs = goal.agprs = agprs;
    next.summary = and(next.summary, `${agprs} AGPRs or fewer`);
  }
}

/** Raises the carveout to the first size that holds `blocks`, or else to the largest. */
function raiseCarveout(goal: Demand, blocks: number, next: NextLevel): void {
  const sizes = goal.arch.sharedSizes;
  const largest = sizes[sizes.length - 1]!;
  const before = goal.carveout;
  for (const size of sizes) {
    goal.carveout = Math.max(before, Math.floor((size * 100) / largest));
    if (blocksByShared(goal) >= blocks) break;
  }
  next.change.carveout = goal.carveout;
  next.summary = and(next.summary, `a carveout of ${goal.carveout}%`);
}

function cutShared(goal: Demand, blocks: number, next: NextLevel): void {
  const { arch, staticShared, dynamicShared } = goal;
  // Function attributes come first: they cost no change to the kernel.
  if (dynamicShared > goal.maxDynamicShared && staticShared + dynamicShared <= arch.maxSharedPerBlock) {
    next.change.maxDynamicShared = goal.maxDynamicShared = dynamicShared;
    next.summary = and(next.summary, `an opt-in to ${dynamicShared} B of dynamic shared memory`);
    if (blocksByShared(goal) >= blocks) return;
  }
  if (goal.carveout < 100 && blocks > 1) {
    raiseCarveout(goal, blocks, next);
    if (blocksByShared(goal) >= blocks) return;
  }
  const budget = Math.max(0, sharedBudget(goal, blocks));
  if (dynamicShared > 0) next.change.dynamicShared = goal.dynamicShared = Math.max(0, budget - staticShared);
  if (staticShared > budget) next.change.staticShared = goal.staticShared = budget;
  next.summary = and(next.summary, `${budget} B of shared memory or less`);
}

/** Cuts every resource that keeps `goal` from `blocks` blocks per unit. */
function cutResources(goal: Demand, waves: number, blocks: number, next: NextLevel): void {
  if (blocksByRegisters(goal, waves) < blocks) cutRegisters(goal, waves, blocks, next);
  if (blocksBySgprs(goal, waves) < blocks) {
    next.change.sgprs = goal.sgprs = sgprBudget(goal, waves, blocks);
    next.summary = and(next.summary, `${goal.sgprs} SGPRs or fewer`);
  }
  if (blocksByShared(goal) < blocks) cutShared(goal, blocks, next);
  if (blocksByBarriers(goal, waves) < blocks) {
    next.change.barriers = goal.barriers = Math.floor(goal.arch.barriers / blocks);
    next.summary = and(
      next.summary,
      `${goal.barriers} ${goal.barriers === 1 ? 'barrier' : 'barriers'} or fewer`,
    );
  }
}

/**
 * Fewer resources at the same block size where that can help; else another block size, with fewer resources
 * only if no size helps alone. Null when nothing raises the occupancy. It changes `goal` into what it advises.
 */
export function nextLevel(goal: Demand, blocks: number): NextLevel | null {
  let waves = wavesPerBlock(goal);
  const resident = blocks * waves;
  if (resident === waveSlots(goal)) return null;
  const next: NextLevel = { blocksPerUnit: 0, occupancy: 0, change: {}, summary: '' };
  const overBounds = goal.blockSize > goal.maxBlockSize;
  if (overBounds || blocks === blocksBySlots(goal, waves)) {
    const size = overBounds
      ? goal.maxBlockSize
      : goal.waveSize *
        (nearestBetterSize(goal, waves, resident, blocksOfWaves) ||
          nearestBetterSize(goal, waves, resident, blocksBySlots));
    if (size === 0) return null;
    next.change.blockSize = goal.blockSize = size;
    next.summary = `${size} threads per block`;
    waves = wavesPerBlock(goal);
  }
  cutResources(goal, waves, Math.floor(resident / waves) + 1, next);
  next.blocksPerUnit = blocksOfWaves(goal, waves);
  if (next.blocksPerUnit * waves <= resident) return null;
  next.occupancy = (next.blocksPerUnit * waves) / waveSlots(goal);
  next.summary += next.blocksPerUnit === 1 ? ': 1 block' : `: ${next.blocksPerUnit} blocks`;
  return next;
}
