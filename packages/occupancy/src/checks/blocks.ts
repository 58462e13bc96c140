import { type CheckContext, type CheckSetting, defineCheck, type Verdict } from '@gpu/check';
import { censusKernel } from '../device/census.js';
import { deviceArchitecture, type DeviceQuery, kernelQuery } from '../device/live-model.js';
import { occupancy } from '../model/occupancy.js';
import { comparisonTable, even, judgeComparisons, steady } from './comparison.js';
import { hipDefectsBehind } from './hip-defects.js';
import { best, patienceOn, tallies, type Tally } from './tally.js';

interface BlocksCase {
  limiter: 'waves' | 'registers' | 'shared';
  query: DeviceQuery;
  /** The runtime's blocks per unit. */
  runtime: number;
  tallies: Tally[];
}

/** Halfway between two levels, so that the count does not hang on the step in which shared memory is granted. */
const SHARES_OF_SHARED = 5.5;

const blocksPerUnit = (query: DeviceQuery): number => occupancy(query).blocksPerUnit;

async function measure(context: CheckContext): Promise<BlocksCase[]> {
  const { device, info } = context;
  const options = patienceOn(context);
  const unitShared = deviceArchitecture(device).sharedSizes.at(-1)!;
  const plans = [
    ['waves', 'light', 256, 0],
    ['registers', 'heavy', 128, 0],
    ['shared', 'light', info.waveSize, Math.floor(unitShared / SHARES_OF_SHARED)],
  ] as const;

  const cases: BlocksCase[] = [];
  for (const [limiter, weight, blockSize, dynamicShared] of plans) {
    const kernel = await censusKernel(device, weight, options);
    const query = kernelQuery(kernel, { blockSize, dynamicShared });
    const runtime = kernel.maxActiveBlocks({ blockSize, dynamicShared });
    // One block more for each unit than either answer allows, so that an answer that is too low shows too.
    const grid = (Math.max(runtime, blocksPerUnit(query)) + 1) * info.units;
    const expected = { runtime: runtime * info.units, model: blocksPerUnit(query) * info.units };
    const launch = { grid, block: blockSize, dynamicShared };
    cases.push({
      limiter,
      query,
      runtime,
      tallies: await tallies(kernel, launch, expected, options),
    });
  }
  return cases;
}

function judge(cases: BlocksCase[], { info }: CheckSetting): Verdict {
  const comparisons = cases.map(({ limiter, query, runtime, tallies: taken }) => ({
    name: `blocks limited by ${limiter === 'shared' ? 'shared memory' : limiter}`,
    model: blocksPerUnit(query) * info.units,
    runtime: runtime * info.units,
    counted: best(taken),
    undisturbed: steady(taken) && even(taken, info),
    defects: hipDefectsBehind(query, blocksPerUnit, runtime),
  }));
  const perUnit = comparisons.map(({ counted }) => counted / info.units);
  const kernels = cases.map(({ limiter, query }, at) => [
    limiter,
    query.blockSize,
    query.registers,
    query.dynamicShared ?? 0,
    occupancy(query).limiters.join(', '),
    perUnit[at]!,
  ]);
  return judgeComparisons(comparisons, info, {
    summary: `${perUnit.join(', ')} blocks per unit under wave, register and shared memory limits, as predicted`,
    measurements: Object.fromEntries(
      cases.map(({ limiter }, at) => [
        `${limiter}LimitedBlocks`,
        { value: comparisons[at]!.counted, kind: 'capacity', unit: 'blocks' },
      ]),
    ),
    evidence: [
      { title: 'Blocks resident at once', table: comparisonTable(comparisons) },
      {
        title: 'The kernels',
        table: {
          columns: ['Case', 'Threads', 'Registers', 'Shared bytes', 'Limiters', 'Per unit'],
          rows: kernels,
        },
      },
    ],
  });
}

export const blocksCheck = defineCheck({
  id: 'occupancy.blocks',
  title: 'As many blocks are resident at once as the runtime says',
  module: import.meta.url,
  measure,
  judge,
});
