import { blocksPerUnit, wavesPerBlock } from './limits.js';
import { type Demand, type OccupancyQuery, resolveQuery } from './query.js';

/** The occupancy at one value of the input that a curve varies. */
export interface CurvePoint {
  value: number;
  blocksPerUnit: number;
  occupancy: number;
}

/** Occupancy as one input varies while the others stay. */
export interface OccupancyCurves {
  /** Every whole number of waves, up to the launch bounds. */
  blockSize: CurvePoint[];
  /** Registers per thread: the first and last value of each level. */
  registers: CurvePoint[];
  /** Static plus dynamic bytes per block: the first and last value of each level. */
  shared: CurvePoint[];
}

function point(value: number, demand: Demand): CurvePoint {
  const blocks = blocksPerUnit(demand);
  return { value, blocksPerUnit: blocks, occupancy: (blocks * wavesPerBlock(demand)) / demand.waveSlots };
}

/** Both ends of each level of a curve that never rises, found by bisection. */
function levels(first: number, last: number, at: (value: number) => CurvePoint): CurvePoint[] {
  const points: CurvePoint[] = [];
  for (let start = first; start <= last;) {
    const level = at(start);
    let end = start;
    for (let beyond = last + 1; beyond - end > 1;) {
      const middle = Math.floor((end + beyond) / 2);
      if (at(middle).blocksPerUnit === level.blocksPerUnit) end = middle;
      else beyond = middle;
    }
    points.push(level);
    if (end > start) points.push({ ...level, value: end });
    start = end + 1;
  }
  return points;
}

/** The kernel's occupancy over block size, registers and shared memory. */
export function occupancyCurves(query: OccupancyQuery): OccupancyCurves {
  const demand = resolveQuery(query, query.blockSize);
  const { arch, waveSize, maxBlockSize } = demand;
  const blockSizes = Array.from({ length: Math.ceil(maxBlockSize / waveSize) }, (_, index) =>
    Math.min((index + 1) * waveSize, maxBlockSize),
  );
  return {
    blockSize: blockSizes.map((blockSize) => point(blockSize, { ...demand, blockSize })),
    registers: levels(1, arch.maxRegisters, (registers) => point(registers, { ...demand, registers })),
    shared: levels(0, arch.maxSharedPerBlock, (bytes) => {
      const staticShared = Math.min(bytes, demand.staticShared);
      return point(bytes, { ...demand, staticShared, dynamicShared: bytes - staticShared });
    }),
  };
}
