import { blocksInRoom, divide, divideUp, EMPTY_KERNEL, type Room } from './limits.js';
import { type Demand, UNLIMITED } from './query.js';

/** LLVM's steps on gfx9, which leave out the trap handler's registers. */
function wavesPerSimdBySgprs({ arch, sgprs }: Demand): number {
  if (arch.sgprFile === 0) return UNLIMITED;
  return sgprs <= 80 ? 10 : sgprs <= 88 ? 9 : sgprs <= 100 ? 8 : 7;
}

/**
 * The `Occupancy` that LLVM prints for an AMD kernel of this block size. The compiler cannot see dynamic LDS,
 * and ignores both the LDS step and that blocks are whole.
 */
export function compilerWavesPerSimd(demand: Demand, room: Room, waves: number): number {
  const byLds = divide(demand.sharedPool, Math.max(demand.staticShared, 1));
  const resident = Math.min(
    Math.min(blocksInRoom(demand, EMPTY_KERNEL, waves), byLds) * waves,
    room.wavesByRegisters,
  );
  return Math.max(1, Math.min(divideUp(resident, demand.simds), wavesPerSimdBySgprs(demand)));
}
