import { groupBy } from '@gpu/core';
import type { CellValue, Table } from '@gpu/report';
import { displayName, type KernelOccupancy, type OccupancyReport } from '../document.js';
import { verdictOf } from './overview.js';

/** Columns by their titles, each with the way to find a kernel's value. */
type Columns = Record<string, (kernel: KernelOccupancy, position: number) => CellValue | undefined>;

const PLAIN_FIELDS = [
  'arch',
  'target',
  'occupancy',
  'blocksPerUnit',
  'wavesPerUnit',
  'compilerWavesPerSimd',
  'blockSize',
  'maxBlockSize',
  'registers',
  'agprs',
  'sgprs',
  'staticShared',
  'dynamicShared',
  'barriers',
  'waveSize',
  'cuMode',
  'scratchBytes',
  'spills',
  'spillBytes',
] as const;

const KERNEL_COLUMNS: Columns = {
  name: ({ name }) => name,
  demangled: displayName,
  ...Object.fromEntries(PLAIN_FIELDS.map((field) => [field, (kernel: KernelOccupancy) => kernel[field]])),
  limiters: ({ limiters }) => limiters?.join(' '),
  next: ({ next }) => next?.summary,
  assumed: ({ assumed }) => assumed.join(' '),
  note: ({ reason, note }) => reason ?? note,
  file: ({ origin }) => origin?.file,
};

const PLAN_COLUMNS: Columns = {
  bestBlockSize: ({ plan }) => plan?.best?.blockSize,
  bestOccupancy: ({ plan }) => plan?.best?.occupancy,
  freeShared: ({ plan }) => plan?.freeShared,
  units: ({ plan }) => plan?.units,
  cooperativeCapacity: ({ plan }) => plan?.cooperativeCapacity,
  gridWaves: ({ plan }) => plan?.tail?.waves,
  tailBlocks: ({ plan }) => plan?.tail?.tailBlocks,
  clusterSize: ({ plan }) => plan?.clusters?.size,
  maxActiveClusters: ({ plan }) => plan?.clusters?.maxActiveClusters,
  maxClusterSize: ({ plan }) => plan?.clusters?.maxClusterSize,
  strandedUnits: ({ plan }) => plan?.clusters?.strandedUnits,
};

/** Every kernel, with raw values. A gate adds a column for its verdict, and kernels given by numbers add their plan. */
export function csvTable(report: OccupancyReport): Table {
  const { kernels, gate } = report;
  const failures = groupBy(gate?.failures ?? [], ({ kernel }) => kernel);
  const outcome = verdictOf(report)?.status;
  const columns: Columns = {
    ...KERNEL_COLUMNS,
    gate: (_, position) =>
      failures
        .get(position)
        ?.map(({ message }) => message)
        .join('; ') ?? gate?.undecided,
    ...(gate && { verdict: () => outcome }),
    ...(kernels.some(({ plan }) => plan) && PLAN_COLUMNS),
  };
  const cells = Object.values(columns);
  return {
    columns: Object.keys(columns),
    rows: kernels.map((kernel, position) => cells.map((cell) => cell(kernel, position) ?? null)),
  };
}
