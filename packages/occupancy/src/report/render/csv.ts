import { groupBy } from '@gpu/core';
import { tableOf, type Columns, type Table } from '@gpu/report';
import { displayName, type KernelOccupancy, type OccupancyReport } from '../document.js';
import { verdictOf } from './overview.js';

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

const KERNEL_COLUMNS: Columns<KernelOccupancy> = {
  name: ({ name }) => name,
  demangled: displayName,
  ...Object.fromEntries(PLAIN_FIELDS.map((field) => [field, (kernel: KernelOccupancy) => kernel[field]])),
  limiters: ({ limiters }) => limiters?.join(' '),
  next: ({ next }) => next?.summary,
  assumed: ({ assumed }) => assumed.join(' '),
  note: ({ reason, note }) => reason ?? note,
  file: ({ origin }) => origin?.file,
};

const PLAN_COLUMNS: Columns<KernelOccupancy> = {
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
  safeCooperativeGrid: ({ plan }) => plan?.safeCooperativeGrid ?? plan?.cooperativeCapacity,
};

/** Every kernel, with raw values. A gate adds a column for its verdict, and kernels given by numbers add their plan. */
export function csvTable(report: OccupancyReport): Table {
  const { kernels, gate } = report;
  const failures = groupBy(gate?.failures ?? [], ({ kernel }) => kernel);
  const outcome = verdictOf(report)?.status;
  const messagesOf = (position: number): string[] | undefined =>
    failures.get(position)?.map(({ message }) => message);
  return tableOf(kernels, {
    ...KERNEL_COLUMNS,
    gate: (_, position) => messagesOf(position)?.join('; ') ?? gate?.undecided,
    ...(gate && { verdict: () => outcome }),
    ...(kernels.some(({ plan }) => plan) && PLAN_COLUMNS),
  });
}
