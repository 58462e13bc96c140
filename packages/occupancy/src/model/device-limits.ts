import { findArchitecture } from './architecture-names.js';
import type { Architecture } from './architectures.js';
import { divide } from './limits.js';

/** What a runtime reports about one unit of its device. Sizes are in bytes. */
export interface DeviceLimits {
  arch: string;
  waveSize: number;
  threadsPerUnit: number;
  blocksPerUnit: number;
  /** 32-bit registers. */
  registersPerUnit: number;
  sharedPerUnit: number;
  /** With the opt-in, where there is one. */
  sharedPerBlock: number;
  sharedReserved: number;
  threadsPerBlock: number;
  clusters: boolean;
}

/** Runtimes report totals, but not the steps in which they are granted. These limits assume no steps, and one pool of each resource. */
const STEPLESS = {
  vendor: 'amd',
  rdna: false,
  simds: 1,
  registerStep: 1,
  maxRegisters: 1024,
  agprs: 'none',
  sgprFile: 0,
  sharedSizes: [] as readonly number[],
  sharedStep: 1,
  barriers: 0,
} as const;

const NEWEST_NVIDIA = 'sm_121';

/**
 * The limits of a device, to give as a query's `arch`. An unknown architecture takes its totals from the device.
 * A known AMD one keeps its row, because HIP's attributes describe half of a WGP and understate the block limit.
 */
export function architectureFromLimits(limits: DeviceLimits): Architecture {
  const known = findArchitecture(limits.arch);
  if (known?.vendor === 'amd') return known;
  const like =
    known ?? (limits.arch.startsWith('sm_') ? findArchitecture(NEWEST_NVIDIA) : undefined) ?? STEPLESS;
  return {
    ...like,
    name: known?.name ?? limits.arch,
    waveSize: limits.waveSize,
    wavesPerSimd: divide(limits.threadsPerUnit, limits.waveSize * like.simds),
    maxBlocks: limits.arch.startsWith('gfx') ? 0 : limits.blocksPerUnit,
    maxBlockSize: limits.threadsPerBlock,
    registerFile: divide(limits.registersPerUnit, limits.waveSize * like.simds),
    sharedSizes: [...like.sharedSizes.filter((size) => size < limits.sharedPerUnit), limits.sharedPerUnit],
    reservedShared: limits.sharedReserved,
    maxSharedPerBlock: limits.sharedPerBlock,
    barriers: known?.barriers ?? 0,
    clusters: !limits.clusters ? 'none' : like.vendor === 'nvidia' ? 'nvidia' : 'pooled',
  };
}
