import type { Findings, Verdict } from '@gpu/check';
import { formatCount, formatSize } from '@gpu/report';
import { formatUnits } from '../hold/placement.js';
import type { Exclusion, Trial } from './measure.js';

const heldAmong = ({ held }: Trial, units: readonly number[]): number[] =>
  held.filter((unit) => units.includes(unit));

/** The first broken promise of a trial. */
function faultOf(trial: Trial): { expected: string; seen: string } | undefined {
  const { count, held, withShared, afterwards } = trial;
  const hold = `the hold on ${formatCount(count, 'unit')}`;
  if (held.length !== count) {
    return {
      expected: `${hold} lands on as many`,
      seen: `it landed on ${held.length}: ${formatUnits(held)}`,
    };
  }
  const entered = heldAmong(trial, withShared);
  if (entered.length > 0) {
    return {
      expected: `${hold} keeps out a kernel that uses shared memory`,
      seen: `that kernel ran on held units: ${formatUnits(entered)}`,
    };
  }
  const lost = held.filter((unit) => !afterwards.includes(unit));
  if (lost.length === 0) return undefined;
  return {
    expected: `${hold} gives its units back`,
    seen: `nothing ran afterwards on: ${formatUnits(lost)}`,
  };
}

function findings(data: Exclusion, keptOut: boolean): Omit<Findings, 'summary'> {
  const rows = data.trials.map((trial) => [
    trial.count,
    trial.held.length,
    heldAmong(trial, trial.withShared).length,
    heldAmong(trial, trial.withoutShared).length,
    heldAmong(trial, trial.afterwards).length,
    formatUnits(trial.held),
  ]);
  const columns = ['Asked', 'Held', 'Entered with shared memory', 'Entered without', 'Came back', 'Ids'];
  return {
    measurements: {
      reservation: { value: data.sharedBytes, kind: 'capacity', unit: 'bytes' },
      blocksPerUnit: { value: data.blocksPerUnit, kind: 'policy' },
      mostUnitsHeld: { value: data.trials.at(-1)!.held.length, kind: 'capacity' },
      keepsOutKernelsWithoutShared: { value: keptOut, kind: 'policy' },
    },
    evidence: [{ title: 'Units of each hold', table: { columns, rows } }],
  };
}

export function judgeExclusion(data: Exclusion): Verdict {
  const { trials, sharedBytes, blocksPerUnit, leftoverBytes } = data;
  if (trials.length === 0) {
    return {
      status: 'skip',
      summary: `no hold fills a unit: ${formatCount(blocksPerUnit, 'block')} of ${formatSize(sharedBytes)} would leave ${formatSize(leftoverBytes)}`,
    };
  }
  const keptOut = trials.every((trial) => heldAmong(trial, trial.withoutShared).length === 0);
  const found = findings(data, keptOut);
  const [fault] = trials.flatMap((trial) => (!trial.disturbed && faultOf(trial)) || []);
  if (fault) {
    return {
      status: 'fail',
      summary: `held units are not exclusive: ${fault.seen}`,
      ...fault,
      advice: 'Do not rely on gpu cotenant here. Run this again on an idle GPU, and then try another driver.',
      ...found,
    };
  }
  if (trials.some((trial) => trial.disturbed)) {
    return {
      status: 'inconclusive',
      summary: 'a hold did not stay in place while it was tested',
      expected: 'the blocks stay on their units until they are released',
      seen: 'their lease ran out, or the driver moved them',
      advice: 'Run this again with no other process on the GPU.',
      ...found,
    };
  }
  const counts = new Intl.ListFormat('en-GB').format(trials.map(({ count }) => String(count)));
  const without = keptOut ? 'are kept out too' : 'still run there';
  return {
    status: 'pass',
    summary: `held ${counts} units exclusively; kernels with no shared memory ${without}`,
    ...found,
  };
}
