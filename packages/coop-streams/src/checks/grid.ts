import { defineCheck, type CheckSetting, type Verdict } from '@gpu/check';
import { formatCount, volume } from '@gpu/core';
import { skipWithoutCooperativeLaunch } from '../grid/capacity.js';
import { runGetters, runSync, type ConformanceOptions } from '../grid/conformance.js';
import type { ShapeOutcome } from '../grid/outcome.js';
import { DEFAULT_SHAPES, dimensions, shapeText } from '../grid/shapes.js';
import { otherWork } from '../trace/disturbance.js';
import { disturbedVerdict } from '../verdict/judge.js';

const ALL_DIMENSIONS = [1, 2, 3];

function scaled({ scale }: CheckSetting): ConformanceOptions {
  const count = Math.max(ALL_DIMENSIONS.length, Math.ceil(DEFAULT_SHAPES.length * scale));
  return { shapes: DEFAULT_SHAPES.slice(0, count) };
}

function problem(outcomes: ShapeOutcome[]): Verdict | undefined {
  const failures = outcomes.flatMap(({ failure }) => failure ?? []);
  if (failures[0]) {
    const { shape, thread, what, expected, seen } = failures[0];
    return {
      status: 'fail',
      summary: `${what} was wrong in ${shape}; ${formatCount(failures.length, 'shape')} failed`,
      expected: `${shape}, ${thread}: ${what} is ${expected}`,
      seen,
      advice:
        'Do not rely on cooperative kernels on this GPU. If others with the same driver pass, suspect the ' +
        'hardware; if not, report it to the vendor.',
    };
  }
  const disturbed = outcomes.find(({ status }) => status === 'disturbed');
  if (disturbed) return disturbedVerdict(otherWork(`in ${shapeText(disturbed)}, ${disturbed.reason}`));
  const ran = (count: number): boolean =>
    outcomes.some(({ status, grid }) => status === 'pass' && dimensions(grid) === count);
  const missing = ALL_DIMENSIONS.find((count) => !ran(count));
  if (missing === undefined) return undefined;
  return {
    status: 'inconclusive',
    summary: `no ${missing}-D grid fits on this device`,
    expected: 'a grid of each dimensionality runs',
    seen: `every ${missing}-D grid was over capacity`,
    advice: 'See occupancy.blocks for why so few blocks fit.',
  };
}

/** `claim` says what held, and is followed by the number of shapes. */
export function judgeShapes(outcomes: ShapeOutcome[], claim: string, remark = ''): Verdict {
  const leftOut = outcomes.filter(({ status }) => status === 'left-out').length;
  const ran = outcomes.length - leftOut;
  const rows = outcomes.map((outcome) => {
    const { grid, block, status, reason = '', failure: f } = outcome;
    const detail = f ? `${f.thread}: ${f.what} is ${f.seen}, not ${f.expected}` : reason;
    return [shapeText(outcome), volume(grid) * volume(block), status, detail];
  });
  const omissions = leftOut ? `; ${leftOut} over capacity left out` : '';
  return {
    ...(problem(outcomes) ?? {
      status: 'pass',
      summary: `${claim} in ${formatCount(ran, 'shape')}${omissions}${remark}`,
    }),
    measurements: { shapes: { value: ran, kind: 'info' }, shapesLeftOut: { value: leftOut, kind: 'info' } },
    evidence: [{ title: 'Shapes', table: { columns: ['Shape', 'Threads', 'Outcome', 'Detail'], rows } }],
  };
}

export const gettersCheck = defineCheck({
  id: 'coop.grid.getters',
  title: "every thread's size and ranks in the grid group are right",
  module: import.meta.url,
  sideBySide: true,
  skip: skipWithoutCooperativeLaunch,
  measure: (context) => runGetters(context.device, scaled(context)),
  judge: ({ getters, missingGetters }) =>
    judgeShapes(
      getters,
      "every thread's getters were right",
      missingGetters.map((name) => `; ${name} left out, as the vendor's header has none`).join(''),
    ),
});

export const syncCheck = defineCheck({
  id: 'coop.grid.sync',
  title: 'the grid barrier holds every block, and publishes the writes before it',
  module: import.meta.url,
  sideBySide: true,
  skip: skipWithoutCooperativeLaunch,
  measure: (context) => runSync(context.device, scaled(context)),
  judge: (outcomes) => judgeShapes(outcomes, 'the barrier held, and writes crossed it,'),
});
