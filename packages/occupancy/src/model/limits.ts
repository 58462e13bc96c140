import type { Demand } from './query.js';

// How many blocks each resource of a unit allows, and beside each rule its inverse: the most of that
// resource that a block may use if a wanted number of blocks is to fit.

const SGPR_STEP = 16;
const TRAP_HANDLER_SGPRS = 16;
/** AGPRs start at a multiple of this in a unified register file. */
const AGPR_ALIGNMENT = 4;

export const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;
const roundDown = (value: number, step: number): number => Math.floor(value / step) * step;

/** In CU mode a kernel has half of a WGP's SIMDs, LDS and barriers. */
const share = (demand: Demand): number => (demand.cuMode ? 2 : 1);

export const simds = (demand: Demand): number => demand.arch.simds / share(demand);
export const waveSlots = (demand: Demand): number => simds(demand) * demand.arch.wavesPerSimd;
export const wavesPerBlock = (demand: Demand): number => Math.ceil(demand.blockSize / demand.waveSize);

/** A wave64 on RDNA takes two lanes' worth of each register. */
const laneWidth = (demand: Demand): number => demand.waveSize / demand.arch.waveSize;

/** Vector registers per thread, AGPRs included. */
export function registersUsed({ arch, registers, agprs }: Demand): number {
  if (arch.agprs === 'unified' && agprs > 0) return roundUp(registers, AGPR_ALIGNMENT) + agprs;
  return Math.max(registers, agprs);
}

export function wavesPerSimdByRegisters(demand: Demand): number {
  const used = registersUsed(demand) * laneWidth(demand);
  return used === 0
    ? Infinity
    : Math.floor(demand.arch.registerFile / roundUp(used, demand.arch.registerStep));
}

export function blocksByRegisters(demand: Demand, waves: number): number {
  return Math.floor((wavesPerSimdByRegisters(demand) * simds(demand)) / waves);
}

/** The inverse of `blocksByRegisters`, in the terms of `registersUsed`. */
export function registerBudget(demand: Demand, waves: number, blocks: number): number {
  const wavesPerSimd = Math.ceil((blocks * waves) / simds(demand));
  return roundDown(demand.arch.registerFile / wavesPerSimd, demand.arch.registerStep) / laneWidth(demand);
}

/** The VGPRs and AGPRs that come within a budget. In a unified file the larger of the two gives way first. */
export function splitRegisters(demand: Demand, budget: number): { registers: number; agprs: number } {
  const { arch, registers, agprs } = demand;
  if (arch.agprs !== 'unified' || agprs === 0) {
    return { registers: Math.min(registers, budget), agprs: Math.min(agprs, budget) };
  }
  const kept = Math.min(registers, roundDown(Math.max(budget - agprs, budget / 2), AGPR_ALIGNMENT));
  return { registers: kept, agprs: Math.min(agprs, budget - roundUp(kept, AGPR_ALIGNMENT)) };
}

export function blocksBySgprs(demand: Demand, waves: number): number {
  if (demand.arch.sgprFile === 0 || demand.sgprs === 0) return Infinity;
  const granted = roundUp(demand.sgprs, SGPR_STEP) + TRAP_HANDLER_SGPRS;
  return Math.floor((Math.floor(demand.arch.sgprFile / granted) * simds(demand)) / waves);
}

export function sgprBudget(demand: Demand, waves: number, blocks: number): number {
  const wavesPerSimd = Math.ceil((blocks * waves) / simds(demand));
  return roundDown(demand.arch.sgprFile / wavesPerSimd, SGPR_STEP) - TRAP_HANDLER_SGPRS;
}

/** The smallest size of the unit's shared memory that covers both the carveout and one block. */
export function sharedOffered(demand: Demand, blockBytes: number): number {
  const sizes = demand.arch.sharedSizes;
  const largest = sizes[sizes.length - 1]!;
  if (demand.carveout === 100) return largest / share(demand);
  const wanted = Math.max(blockBytes, Math.floor((largest * demand.carveout) / 100));
  for (const size of sizes) if (size >= wanted) return size;
  return largest;
}

export function blocksByShared(demand: Demand): number {
  const { arch, staticShared, dynamicShared } = demand;
  if (dynamicShared > demand.maxDynamicShared || staticShared + dynamicShared > arch.maxSharedPerBlock)
    return 0;
  const granted = roundUp(staticShared + dynamicShared + arch.reservedShared, arch.sharedStep);
  return granted === 0 ? Infinity : Math.floor(sharedOffered(demand, granted) / granted);
}

/** The most static and dynamic shared memory per block at which `blocks` fit; negative if none is little enough. */
export function sharedBudget(demand: Demand, blocks: number): number {
  const { arch } = demand;
  const perBlock =
    blocks === 1
      ? arch.maxSharedPerBlock
      : roundDown(sharedOffered(demand, 1) / blocks, arch.sharedStep) - arch.reservedShared;
  return Math.min(perBlock, arch.maxSharedPerBlock, demand.staticShared + demand.maxDynamicShared);
}

export function blocksByBarriers(demand: Demand, waves: number): number {
  // On AMD a block of several waves takes one barrier, and a block of one wave takes none.
  const used = demand.arch.vendor === 'nvidia' ? demand.barriers : Math.min(waves - 1, 1);
  if (demand.arch.barriers === 0 || used === 0) return Infinity;
  return Math.floor(demand.arch.barriers / share(demand) / used);
}

/** What no change to a kernel's resources can lift, for blocks of this many waves. */
export function blocksBySlots(demand: Demand, waves: number): number {
  const slots = Math.min(demand.arch.maxBlocks, Math.floor(waveSlots(demand) / waves));
  return demand.arch.vendor === 'nvidia' ? slots : Math.min(slots, blocksByBarriers(demand, waves));
}

/** Blocks per unit if they had this many waves, whatever the launch bounds. */
export function blocksOfWaves(demand: Demand, waves: number): number {
  return Math.min(
    demand.arch.maxBlocks,
    Math.floor(waveSlots(demand) / waves),
    blocksByRegisters(demand, waves),
    blocksBySgprs(demand, waves),
    blocksByShared(demand),
    blocksByBarriers(demand, waves),
  );
}

export function blocksPerUnit(demand: Demand): number {
  return demand.blockSize > demand.maxBlockSize ? 0 : blocksOfWaves(demand, wavesPerBlock(demand));
}
