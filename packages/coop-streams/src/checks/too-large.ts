import { allowingForFamily, defineCheck, ON_AN_IDLE_GPU, type CheckContext, type Verdict } from '@gpu/check';
import { formatSize } from '@gpu/core';
import { GpuError, type BlockQuery, type DeviceInfo } from '@gpu/hip-native';
import { cooperativeUnits, pooledTopology } from '@gpu/occupancy/device';
import { tableOf } from '@gpu/report';
import { BARRIER_LOOP_BYTES, launchBarrierLoop, readBarrierLoop } from '../grid/barrier-loop.js';
import { residentBlocks, runtimeBlocksPerUnit, skipWithoutCooperativeLaunch } from '../grid/capacity.js';
import { gridKernels } from '../kernels.js';
import { missingUnits, type Disturbance } from '../trace/disturbance.js';
import { disturbedVerdict } from '../verdict/judge.js';

export interface Attempt extends Required<BlockQuery> {
  /** The runtime's occupancy × all units: the largest grid that it should accept. */
  limit: number;
  /** The runtime's occupancy × the units that a cooperative grid is certain to reach. On one pool, it is `limit`. */
  capacity: number;
  /** The same, with the model's occupancy if that is less. */
  safeCapacity: number;
  /** For a grid at the limit, and for one of a block more: `accepted`, or the code of the error. */
  atLimit: string;
  oneMore: string;
  /** The blocks that were on the device at once, of a grid at capacity and of one at the limit. */
  resident: number;
  residentAtLimit: number;
}

const REFUSED = 'cooperative-too-large';
/** For a grid that is not expected to fit. It is far longer than a launch takes to reach the device. */
const SHORT_ARRIVAL_MS = 20;

function answerTo(launch: () => void): string {
  try {
    launch();
    return 'accepted';
  } catch (error) {
    if (error instanceof GpuError && error.status !== undefined) return error.code;
    throw error;
  }
}

async function measure({ device, scale }: CheckContext): Promise<Attempt[] | Disturbance> {
  const kernels = await gridKernels(device, {});
  const disturbance = missingUnits(device, await pooledTopology(device, {}));
  if (disturbance) return disturbance;
  const { waveSize, limits } = device.info;
  const queries = [
    { blockSize: waveSize, dynamicShared: 0 },
    { blockSize: 128, dynamicShared: limits.sharedPerBlock / 4 },
    { blockSize: kernels.barrier_loop.attributes().maxBlockSize, dynamicShared: 0 },
  ].slice(0, scale < 1 ? 2 : undefined);
  using state = await device.alloc(BARRIER_LOOP_BYTES);

  const attempts: Attempt[] = [];
  for (const query of queries) {
    const { blockSize: block, dynamicShared } = query;
    const limit = kernels.barrier_loop.maxCooperativeBlocks(query);
    const capacity = runtimeBlocksPerUnit(kernels.barrier_loop, query) * cooperativeUnits(device);
    const launch = (grid: number): string => {
      const arrivalMs = grid > capacity ? SHORT_ARRIVAL_MS : undefined;
      return answerTo(() => launchBarrierLoop(kernels, state, { grid, block, dynamicShared }, 1, arrivalMs));
    };
    const count = async (grid: number): Promise<[answer: string, resident: number]> => [
      launch(grid),
      (await readBarrierLoop(state, {})).resident,
    ];
    const [atLimit, residentAtLimit] = await count(limit);
    const resident = capacity < limit ? (await count(capacity))[1] : residentAtLimit;
    const oneMore = launch(limit + 1);
    const safeCapacity = residentBlocks(kernels.barrier_loop, query);
    attempts.push({ ...query, limit, capacity, safeCapacity, atLimit, oneMore, resident, residentAtLimit });
    // Such a grid gives up at its deadline if it starts, but it may never start, so nothing waits for it.
    if (oneMore === 'accepted') break;
  }
  return attempts;
}

function blocksOf({ blockSize, dynamicShared }: Attempt, count: number): string {
  const shared = dynamicShared ? ` and ${formatSize(dynamicShared)} of shared memory` : '';
  return `${count} blocks of ${blockSize} threads${shared}`;
}

function problem(attempts: Attempt[]): Verdict | undefined {
  const report = 'Report it to the vendor, with the versions of the driver and runtime.';
  const useModel = 'Size cooperative grids with cooperativeGrid() of @gpu/coop-streams.';
  for (const attempt of attempts) {
    const { limit, atLimit, oneMore } = attempt;
    if (atLimit !== 'accepted') {
      const expected = `a cooperative grid of ${blocksOf(attempt, limit)} is accepted`;
      const summary = 'a cooperative grid at capacity was refused';
      return { status: 'fail', summary, expected, seen: `refused with ${atLimit}`, advice: report };
    }
    if (oneMore !== REFUSED) {
      const seen = oneMore === 'accepted' ? oneMore : `refused with ${oneMore}`;
      return {
        status: 'fail',
        summary: `a cooperative grid of one block over capacity was ${seen}`,
        expected: `${blocksOf(attempt, limit + 1)} are refused with ${REFUSED}`,
        seen,
        advice: `${report} ${useModel}`,
      };
    }
  }
  const short = attempts.filter(({ resident, capacity }) => resident < capacity);
  // Where pools are uneven, the larger ones take a few more blocks before a full one holds back the rest.
  const unexplained = short.find(
    ({ resident, safeCapacity, capacity }) => resident < safeCapacity || safeCapacity === capacity,
  );
  const attempt = unexplained ?? short[0];
  if (!attempt) return undefined;
  return {
    status: unexplained ? 'inconclusive' : 'warn',
    summary: unexplained
      ? 'a cooperative grid at capacity was accepted, but was not all on the device at once'
      : 'the runtime accepts a cooperative grid that does not fit, and would hang at its barrier',
    expected: `${blocksOf(attempt, attempt.capacity)} are resident at once`,
    seen: `${attempt.resident} were${unexplained ? '' : ', as the occupancy model predicts'}`,
    advice: unexplained ? `${ON_AN_IDLE_GPU} If there is none, see occupancy.blocks.` : useModel,
  };
}

export function judgeTooLarge(attempts: Attempt[], { info }: { info: DeviceInfo }): Verdict {
  const { capacity, limit, residentAtLimit } = attempts[0]!;
  const table = tableOf(attempts, {
    Threads: ({ blockSize }) => blockSize,
    'Shared (bytes)': ({ dynamicShared }) => dynamicShared,
    Capacity: ({ capacity }) => capacity,
    Resident: ({ resident }) => resident,
    "Runtime's limit": ({ limit }) => limit,
    'At the limit': ({ atLimit }) => atLimit,
    'Resident at the limit': ({ residentAtLimit }) => residentAtLimit,
    'One more': ({ oneMore }) => oneMore,
  });
  const beyond =
    capacity < limit ? `; of the ${limit} that the runtime accepts, ${residentAtLimit} were resident` : '';
  const verdict: Verdict = {
    ...(problem(attempts) ?? {
      status: 'pass',
      summary: `a cooperative grid of ${capacity} one-wave blocks ran, and ${limit + 1} were refused${beyond}`,
    }),
    measurements: { capacity: { value: capacity, kind: 'capacity' } },
    evidence: [{ title: 'Cooperative grids', table }],
  };
  // CUDA's manual states the limit for every GPU. We know HIP's only from its source.
  return verdict.status === 'fail' && info.vendor === 'nvidia' ? verdict : allowingForFamily(verdict, info);
}

export const tooLargeCheck = defineCheck({
  id: 'coop.too-large',
  title: 'a cooperative grid at capacity runs, and one block more is refused',
  module: import.meta.url,
  sideBySide: true,
  skip: skipWithoutCooperativeLaunch,
  assumesAllUnits: true,
  measure,
  judge: (found, setting) => (Array.isArray(found) ? judgeTooLarge(found, setting) : disturbedVerdict(found)),
});
