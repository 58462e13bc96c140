import { defineCheck, type CheckContext, type Verdict } from '@gpu/check';
import { GpuError, type BlockQuery } from '@gpu/hip-native';
import { formatSize } from '@gpu/report';
import { BARRIER_LOOP_BYTES, launchBarrierLoop, readBarrierLoop } from '../grid/barrier-loop.js';
import { residentBlocks } from '../grid/capacity.js';
import { gridKernels } from '../kernels.js';
import { QUIET_DEVICE } from '../verdict/judge.js';
import { skipWithoutCooperativeLaunch } from './skip.js';

export interface Attempt extends Required<BlockQuery> {
  /** The runtime's occupancy × units, and that or the model's if it is less. */
  capacity: number;
  safeCapacity: number;
  /** `accepted`, or the code of the error. */
  atCapacity: string;
  oneMore: string;
  /** Of the grid at capacity. */
  resident: number;
}

const REFUSED = 'cooperative-too-large';

function answerTo(launch: () => void): string {
  try {
    launch();
    return 'accepted';
  } catch (error) {
    if (error instanceof GpuError && error.status !== undefined) return error.code;
    throw error;
  }
}

async function measure({ device, scale }: CheckContext): Promise<Attempt[]> {
  const kernels = await gridKernels(device, {});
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
    const capacity = kernels.barrier_loop.maxCooperativeBlocks(query);
    const launch = (grid: number): string =>
      answerTo(() => launchBarrierLoop(kernels, state, { grid, block, dynamicShared }, 1));
    const atCapacity = launch(capacity);
    const { resident } = await readBarrierLoop(state, {});
    const oneMore = launch(capacity + 1);
    const safeCapacity = residentBlocks(kernels.barrier_loop, query);
    attempts.push({ ...query, capacity, safeCapacity, atCapacity, oneMore, resident });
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
    const { capacity, atCapacity, oneMore } = attempt;
    if (atCapacity !== 'accepted') {
      const expected = `a cooperative grid of ${blocksOf(attempt, capacity)} runs`;
      const summary = 'a cooperative grid at capacity was refused';
      return { status: 'fail', summary, expected, seen: `refused with ${atCapacity}`, advice: report };
    }
    if (oneMore !== REFUSED) {
      const seen = oneMore === 'accepted' ? oneMore : `refused with ${oneMore}`;
      return {
        status: 'fail',
        summary: `a cooperative grid of one block over capacity was ${seen}`,
        expected: `${blocksOf(attempt, capacity + 1)} are refused with ${REFUSED}`,
        seen,
        advice: `${report} ${useModel}`,
      };
    }
  }
  const short = attempts.filter(({ resident, capacity }) => resident < capacity);
  const unexplained = short.find(({ resident, safeCapacity }) => resident !== safeCapacity);
  const attempt = unexplained ?? short[0];
  if (!attempt) return undefined;
  return {
    status: unexplained ? 'inconclusive' : 'warn',
    summary: unexplained
      ? 'a cooperative grid at capacity was accepted, but was not all on the device at once'
      : 'the runtime accepts a cooperative grid that does not fit, and would hang at its barrier',
    expected: `${blocksOf(attempt, attempt.capacity)} are resident at once`,
    seen: `${attempt.resident} were${unexplained ? '' : ', as the occupancy model predicts'}`,
    advice: unexplained ? `${QUIET_DEVICE} If there is none, see occupancy.blocks.` : useModel,
  };
}

export function judgeTooLarge(attempts: Attempt[]): Verdict {
  const { capacity } = attempts[0]!;
  const table = {
    columns: ['Threads', 'Shared (bytes)', 'Capacity', 'At capacity', 'Resident', 'One more'],
    rows: attempts.map((a) => [
      a.blockSize,
      a.dynamicShared,
      a.capacity,
      a.atCapacity,
      a.resident,
      a.oneMore,
    ]),
  };
  return {
    ...(problem(attempts) ?? {
      status: 'pass',
      summary: `a cooperative grid of ${capacity} one-wave blocks ran, and ${capacity + 1} were refused`,
    }),
    measurements: { capacity: { value: capacity, kind: 'capacity' } },
    evidence: [{ title: 'Cooperative grids', table }],
  };
}

export const tooLargeCheck = defineCheck({
  id: 'coop.too-large',
  title: 'a cooperative grid at capacity runs, and one block more is refused',
  module: import.meta.url,
  skip: skipWithoutCooperativeLaunch,
  measure,
  judge: judgeTooLarge,
});
