import {
  allowingForFamily,
  type CheckContext,
  type CheckSetting,
  defineCheck,
  type Verdict,
} from '@gpu/check';
import { GpuError, InputError } from '@gpu/core';
import { type CountingKernel, countingKernel, type CountOptions, countBlocks } from '../device/residency.js';
import { kernelQuery, sharedOfUnit, type DeviceQuery } from '../device/live-model.js';
import { discoverTopology, findPools, type Topology } from '../device/topology.js';
import { type ClusterOccupancy, clusterOccupancy } from '../model/clusters.js';
import {
  type CountedCase,
  comparisonTable,
  DISTURBED,
  isEven,
  isSteady,
  judgeComparisons,
} from './counted-case.js';
import { topologyEvidence } from './evidence.js';
import { hipDefectsBehind } from './hip-defects.js';
import { bestCount, countOptionsOf, takeTallies, type Tally, type TallyOptions } from './tally.js';

interface Shape {
  block: number;
  dynamicShared: number;
}

/** One amount of shared memory. */
interface ClustersCase {
  name: string;
  query: DeviceQuery;
  largest: { runtime: number; counted: number };
  active: { size: number; runtime: number; tallies: Tally[] }[];
}

interface ClustersData {
  /** Absent if the device was too busy to start. */
  topology?: Required<Topology>;
  cases: ClustersCase[];
  /** Whether ordinary blocks filled all units alike beforehand, and again after any count that was off. */
  free: boolean;
}

const BLOCK = 128;
const SHARES = {
  'no shared memory': 0,
  'an eighth of shared memory': 1 / 8,
  'a quarter of shared memory': 1 / 4,
};
const SMALLER_SIZES = [2, 3, 8];
const REFUSALS = new Set(['invalid-cluster-size', 'invalid-value', 'out-of-resources']);

export function skipWithoutClusters({ info }: CheckSetting): string | undefined {
  if (info.capabilities.clusterLaunch) return undefined;
  return `${info.arch} with runtime ${info.runtimeVersion} has no cluster launch`;
}

/** The units in each group, largest first. */
const groupSizes = ({ groups }: Topology): number[] =>
  groups.map((units) => units.length).sort((a, b) => b - a);

/** The model's answer, which is none at all for a size that it takes to be too big. */
function modelled(query: DeviceQuery, clusterSize: number, groups: number[]): ClusterOccupancy {
  try {
    return clusterOccupancy({ ...query, clusterSize, groups, nonPortable: true });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { maxActiveClusters: 0, maxClusterSize: 0, strandedUnits: 0 };
  }
}

/** The largest size that really runs, found from the runtime's answer by trying one more, and then fewer. */
async function largestThatRuns(
  kernel: CountingKernel,
  shape: Shape,
  claimed: number,
  options: CountOptions,
): Promise<number> {
  for (let size = claimed + 1; size >= 1; size--) {
    try {
      // A cluster that is accepted but never fits would wait for ever, out of reach of the kernel's deadline.
      if (kernel.maxActiveClusters({ ...shape, cluster: size }) === 0) continue;
      const waitingLong = { ...options, quietMs: options.deadlineMs };
      if ((await countBlocks(kernel, { ...shape, grid: size, cluster: size }, waitingLong)).complete)
        return size;
    } catch (error) {
      if (!(error instanceof GpuError && REFUSALS.has(error.code))) throw error;
    }
  }
  return 0;
}

async function isFree(kernel: CountingKernel, shape: Shape, options: TallyOptions): Promise<boolean> {
  const { info } = kernel.device;
  const perUnit = kernel.maxActiveBlocks({ blockSize: shape.block, dynamicShared: shape.dynamicShared });
  const launch = { ...shape, grid: (2 * perUnit + 1) * info.units };
  const last = (await takeTallies(kernel, launch, { runtime: perUnit * info.units }, options)).at(-1)!;
  return isEven([last], info) || (last.units >= info.units && last.fewest >= perUnit);
}

async function measure(context: CheckContext): Promise<ClustersData> {
  const { device, scale } = context;
  const waits = countOptionsOf(context);
  const kernel = (await countingKernel(device, 'light', waits)).configure({ nonPortableClusters: true });
  const options = { ...waits, pools: (await findPools(kernel, waits)).pools };
  const unitShared = sharedOfUnit(device);
  const shapeOf = (share: number): Shape => ({ block: BLOCK, dynamicShared: Math.floor(unitShared * share) });
  // Beside another process a large cluster may never start, and then no deadline of ours can end it.
  for (const share of Object.values(SHARES)) {
    if (!(await isFree(kernel, shapeOf(share), options))) return { cases: [], free: false };
  }
  const topology = await discoverTopology(device, options);
  const groups = groupSizes(topology);

  const cases: ClustersCase[] = [];
  let free = true;
  for (const [name, share] of Object.entries(SHARES)) {
    const shape = shapeOf(share);
    const query = kernelQuery(kernel, { blockSize: BLOCK, dynamicShared: shape.dynamicShared });
    const claimed = kernel.maxClusterSize(shape);
    const largest = { runtime: claimed, counted: await largestThatRuns(kernel, shape, claimed, options) };
    const top = Math.min(claimed, largest.counted);
    const active: ClustersCase['active'] = [];
    for (const size of [...SMALLER_SIZES.filter((smaller) => smaller < top && scale === 1), top]) {
      if (size === 0) continue;
      const runtime = kernel.maxActiveClusters({ ...shape, cluster: size });
      const more = Math.max(runtime, modelled(query, size, groups).maxActiveClusters) + groups.length;
      const launch = { ...shape, grid: more * size, cluster: size };
      active.push({ size, runtime, tallies: await takeTallies(kernel, launch, { runtime }, options) });
    }
    const agreed = active.every(({ runtime, tallies: taken }) => bestCount(taken) === runtime);
    if (!agreed) free &&= await isFree(kernel, shape, options);
    cases.push({ name, query, largest, active });
  }
  return { topology, cases, free };
}

function judge({ topology, cases, free }: ClustersData, { info }: CheckSetting): Verdict {
  if (!topology) {
    const busy: Verdict = {
      ...DISTURBED,
      status: 'inconclusive',
      expected: `as many ordinary blocks on each of ${info.units} units`,
      seen: 'fewer on some of them',
    };
    return allowingForFamily(busy, info);
  }
  const groups = groupSizes(topology);
  const comparisons = cases.flatMap(({ name, query, largest, active }): CountedCase[] => [
    {
      name: `largest cluster, ${name}`,
      model: modelled(query, 1, groups).maxClusterSize,
      ...largest,
      tallies: [],
      undisturbed: free,
      defects: [],
    },
    ...active.map(({ size, runtime, tallies: taken }) => {
      const answer = (asked: DeviceQuery): number => modelled(asked, size, groups).maxActiveClusters;
      return {
        name: `clusters of ${size}, ${name}`,
        model: answer(query),
        runtime,
        counted: bestCount(taken),
        tallies: taken,
        undisturbed: free && isSteady(taken),
        defects: hipDefectsBehind(query, answer, runtime),
      };
    }),
  ]);
  const largest = cases[0]!.largest.counted;
  const ofLargest = cases.map(({ active }) => bestCount(active.at(-1)?.tallies ?? []));
  const verdict = judgeComparisons(comparisons, info, {
    summary: `${ofLargest.join(', ')} clusters of ${largest} with no, an eighth and a quarter of shared memory, as predicted`,
    measurements: {
      maxClusterSize: { value: largest, kind: 'capacity', unit: 'blocks' },
      // Healthy chips of one model have different units fused off, so these differ between them.
      groups: { value: groups.join(', '), kind: 'info' },
      largestClustersResident: { value: ofLargest.join(', '), kind: 'info' },
    },
    evidence: [
      { title: `Clusters of ${BLOCK}-thread blocks resident at once`, table: comparisonTable(comparisons) },
      topologyEvidence(topology),
    ],
  });
  // No vendor promises that the clusters which its runtime counts are really resident together.
  return allowingForFamily(verdict, info);
}

export const clustersCheck = defineCheck({
  id: 'occupancy.clusters',
  title: 'As many clusters are resident at once, and as large, as the runtime says',
  module: import.meta.url,
  sideBySide: true,
  skip: skipWithoutClusters,
  assumesAllUnits: true,
  measure,
  judge,
});
