import {
  allowingForFamily,
  type CheckContext,
  type CheckSetting,
  defineCheck,
  type Verdict,
} from '@gpu/check';
import type { DeviceInfo } from '@gpu/hip-native';
import { tableOf } from '@gpu/report';
import { countingKernel } from '../device/residency.js';
import { kernelQuery, sharedOfUnit, type DeviceQuery } from '../device/live-model.js';
import { findPools, type DiesAndPools } from '../device/topology.js';
import { occupancy } from '../model/occupancy.js';
import { comparisonTable, isEven, isSteady, judgeComparisons, outcomeOf } from './counted-case.js';
import { topologyEvidence } from './evidence.js';
import { hipDefectsBehind } from './hip-defects.js';
import { bestCount, countOptionsOf, takeTallies, type Tally } from './tally.js';

interface BlocksCase {
  limiter: 'waves' | 'registers' | 'shared';
  query: DeviceQuery;
  /** The runtime's blocks per unit. */
  runtime: number;
  tallies: Tally[];
}

interface BlocksData extends DiesAndPools {
  cases: BlocksCase[];
}

/** With `HSA_COOP_CU_COUNT=1` a gfx90a reports fewer units than it has, and an ordinary launch uses them all. */
const unitCount = (info: DeviceInfo, pools: number[][]): number => Math.max(info.units, pools.flat().length);

/** Halfway between two levels, so that the count does not hang on the step in which shared memory is granted. */
const SHARES_OF_SHARED = 5.5;

const blocksPerUnit = (query: DeviceQuery): number => occupancy(query).blocksPerUnit;

async function measure(context: CheckContext): Promise<BlocksData> {
  const { device, info } = context;
  const options = countOptionsOf(context);
  const { dies, pools } = await findPools(await countingKernel(device, 'light', options), options);
  const units = unitCount(info, pools);
  const plans = [
    ['waves', 'light', 256, 0],
    ['registers', 'heavy', 128, 0],
    ['shared', 'light', info.waveSize, Math.floor(sharedOfUnit(device) / SHARES_OF_SHARED)],
  ] as const;

  const cases: BlocksCase[] = [];
  for (const [limiter, weight, blockSize, dynamicShared] of plans) {
    const kernel = await countingKernel(device, weight, options);
    const query = kernelQuery(kernel, { blockSize, dynamicShared });
    const runtime = kernel.maxActiveBlocks({ blockSize, dynamicShared });
    // One block more for each unit than either answer allows, so that an answer that is too low shows too.
    const grid = (Math.max(runtime, blocksPerUnit(query)) + 1) * units;
    const expected = { runtime: runtime * units, model: blocksPerUnit(query) * units };
    const launch = { grid, block: blockSize, dynamicShared };
    cases.push({
      limiter,
      query,
      runtime,
      tallies: await takeTallies(kernel, launch, expected, { ...options, pools }),
    });
  }
  return { dies, pools, cases };
}

function judge({ dies, pools, cases }: BlocksData, { info }: CheckSetting): Verdict {
  const units = unitCount(info, pools);
  const comparisons = cases.map(({ limiter, query, runtime, tallies }) => ({
    name: `blocks limited by ${limiter === 'shared' ? 'shared memory' : limiter}`,
    model: blocksPerUnit(query) * units,
    runtime: runtime * units,
    counted: bestCount(tallies),
    tallies,
    undisturbed: isSteady(tallies) && isEven(tallies, info),
    defects: hipDefectsBehind(query, blocksPerUnit, runtime),
  }));
  const perUnit = comparisons.map(({ counted }) => counted / units);
  const kernels = tableOf(cases, {
    Case: ({ limiter }) => limiter,
    Threads: ({ query }) => query.blockSize,
    Registers: ({ query }) => query.registers,
    'Shared bytes': ({ query }) => query.dynamicShared ?? 0,
    Limiters: ({ query }) => occupancy(query).limiters.join(', '),
    'Per unit': (_, at) => perUnit[at],
  });
  const inOneLaunch = cases.map(({ tallies }) => Math.max(...tallies.map((tally) => tally.inOneLaunch)));
  const heldBack = comparisons.some(({ counted }, at) => inOneLaunch[at]! < counted);
  const remark = heldBack ? '; the shader engines are uneven, so one launch does not fill them all' : '';
  const verdict = judgeComparisons(comparisons, info, {
    summary: `${perUnit.join(', ')} blocks per unit under wave, register and shared memory limits, as predicted${remark}`,
    measurements: {
      ...Object.fromEntries(
        cases.map(({ limiter }, at) => [
          `${limiter}LimitedBlocks`,
          { value: comparisons[at]!.counted, kind: 'capacity', unit: 'blocks' },
        ]),
      ),
      // This depends on which engines are small, and on the die where the launch starts.
      ...(pools.length > 1 && { blocksInOneLaunch: { value: inOneLaunch.join(', '), kind: 'info' } }),
    },
    evidence: [
      {
        title: heldBack ? 'Blocks resident with each engine full' : 'Blocks resident at once',
        table: comparisonTable(comparisons),
      },
      { title: 'The kernels', table: kernels },
      ...(pools.length > 0 ? [topologyEvidence({ groups: pools, dies, pools })] : []),
    ],
  });
  // Every runtime promises that as many blocks fit as it says. That no more fit is only what we have measured.
  const promiseBroken = comparisons.some((one) => one.counted < one.runtime && outcomeOf(one) === 'fail');
  return promiseBroken ? verdict : allowingForFamily(verdict, info);
}

export const blocksCheck = defineCheck({
  id: 'occupancy.blocks',
  title: 'As many blocks are resident at once as the runtime says',
  module: import.meta.url,
  sideBySide: true,
  assumesAllUnits: true,
  measure,
  judge,
});
