import {
  allowingForFamily,
  ON_AN_IDLE_GPU,
  unmeasuredAdvice,
  type CheckSetting,
  type Findings,
  type Verdict,
} from '@gpu/check';
import { formatCount, formatRanges, formatSize } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import { topologyEvidence } from '@gpu/occupancy/device';
import { tableOf, type Evidence } from '@gpu/report';
import { SOME_SHARED_BYTES } from '../hold/visit.js';
import type { Exclusion, Trial } from './measure.js';

const DISTURBANCES: Record<NonNullable<Trial['disturbance']>, string> = {
  'not-resident': 'its blocks did not all become resident',
  expired: 'its lease ran out before a kernel beside it had ended',
  moved: 'the driver moved its blocks',
};

const heldAmong = ({ held }: Trial, units: readonly number[]): number[] =>
  held.filter((unit) => units.includes(unit));

/** A way in which a trial was not as expected. */
interface Departure {
  readonly expected: string;
  readonly seen: string;
  /** The expectation follows from what the runtime states, and not only from what we have measured or read. */
  readonly promised: boolean;
}

function departureOf(trial: Trial, data: Exclusion, { limits }: DeviceInfo): Departure | undefined {
  const { count, held, withShared, afterwards } = trial;
  const hold = `the hold on ${formatCount(count, 'unit')}`;
  // A unit cannot give out more shared memory than the runtime says it has. Where two blocks fill it, as on RDNA,
  // its size is known only from reading source.
  const leftBytes = limits.sharedPerUnit - data.sharedBytes - limits.sharedReserved;
  const promised = data.blocksPerUnit === 1 && leftBytes < SOME_SHARED_BYTES;
  if (held.length !== count) {
    return {
      promised,
      expected: `${hold} lands on as many`,
      seen: `it landed on ${held.length}: ${formatRanges(held)}`,
    };
  }
  const entered = heldAmong(trial, withShared);
  if (entered.length > 0) {
    const expected = `${hold} keeps out a kernel that uses shared memory`;
    return { promised, expected, seen: `that kernel ran on held units: ${formatRanges(entered)}` };
  }
  const lost = held.filter((unit) => !afterwards.includes(unit));
  if (lost.length === 0) return undefined;
  return {
    promised: false,
    expected: `${hold} gives its units back`,
    seen: `nothing ran afterwards on: ${formatRanges(lost)}`,
  };
}

function evidenceOf({ trials, topology }: Exclusion): Evidence[] {
  const holds = tableOf(trials, {
    Asked: ({ count }) => count,
    Held: ({ held }) => held.length,
    'Entered with shared memory': (trial) => heldAmong(trial, trial.withShared).length,
    'Entered without': (trial) => heldAmong(trial, trial.withoutShared).length,
    'Came back': (trial) => heldAmong(trial, trial.afterwards).length,
    Ids: ({ held }) => formatRanges(held),
  });
  const ids = tableOf(trials, {
    Asked: ({ count }) => count,
    Chosen: ({ chosen }) => formatRanges(chosen),
    'Reached with shared memory': ({ withShared }) => formatRanges(withShared),
    'Reached without': ({ withoutShared }) => formatRanges(withoutShared),
    'Reached afterwards': ({ afterwards }) => formatRanges(afterwards),
    Disturbance: ({ disturbance }) => disturbance,
  });
  return [
    { title: 'Units of each hold', table: holds },
    { title: 'Units that other kernels reached', table: ids },
    ...(topology ? [topologyEvidence(topology)] : []),
  ];
}

/** A run that was cut short measures no capacity, so that it cannot pass for a GPU that holds fewer units. */
function measurementsOf(
  { sharedBytes, blocksPerUnit, trials }: Exclusion,
  keptOut: boolean,
): Findings['measurements'] {
  const whole = trials.length > 0 && trials.every((trial) => !trial.disturbance);
  return {
    reservation: { value: sharedBytes, kind: 'capacity', unit: 'bytes' },
    blocksPerUnit: { value: blocksPerUnit, kind: 'policy' },
    ...(whole && {
      mostUnitsHeld: { value: trials.at(-1)!.held.length, kind: 'capacity' },
      keepsOutKernelsWithoutShared: { value: keptOut, kind: 'policy' },
    }),
  };
}

export function judgeExclusion(data: Exclusion, { info }: Pick<CheckSetting, 'info'>): Verdict {
  const { trials, topology, sharedBytes, blocksPerUnit, leftoverBytes } = data;
  if (blocksPerUnit === 0 || leftoverBytes >= SOME_SHARED_BYTES) {
    return {
      status: 'skip',
      summary: `no hold fills a unit: ${formatCount(blocksPerUnit, 'block')} of ${formatSize(sharedBytes)} would leave ${formatSize(leftoverBytes)}`,
    };
  }
  const keptOut = trials.every((trial) => heldAmong(trial, trial.withoutShared).length === 0);
  const found = { measurements: measurementsOf(data, keptOut), evidence: evidenceOf(data) };
  if (topology && topology.units.length !== info.units) {
    return {
      status: 'inconclusive',
      summary: "the device's units could not all be told apart, so none was held",
      expected: `blocks run on ${info.units} units with different ids`,
      seen: `they ran on ${topology.units.length}`,
      advice: `Other work or a CU mask may be keeping blocks off some units. ${ON_AN_IDLE_GPU} ${unmeasuredAdvice(info)}`,
      ...found,
    };
  }
  if (trials.length === 0)
    return { status: 'skip', summary: 'every hold would leave a shader engine no free unit' };

  const departures = trials.flatMap((trial) => (!trial.disturbance && departureOf(trial, data, info)) || []);
  const departure = departures.find(({ promised }) => promised) ?? departures[0];
  if (departure) {
    const { promised, expected, seen } = departure;
    const advice =
      'Do not rely on gpu cotenant here. Run this again on an idle GPU, and then try another driver.';
    const verdict: Verdict = {
      status: 'fail',
      summary: `held units are not exclusive: ${seen}`,
      expected,
      seen,
      advice,
      ...found,
    };
    return promised ? verdict : allowingForFamily(verdict, info);
  }
  const { count, disturbance } = trials.at(-1)!;
  if (disturbance) {
    // What leaves room on a device of several pools is known only from reading source.
    const surprising = disturbance !== 'moved' && (topology?.pools.length ?? 1) > 1;
    return {
      status: surprising ? 'warn' : 'inconclusive',
      summary: surprising
        ? `a hold on ${formatCount(count, 'unit')} stalled, though it left a free unit in every shader engine`
        : 'a hold did not stay in place while it was tested',
      expected: 'the blocks become resident, and stay on their units while other kernels run on the rest',
      seen: DISTURBANCES[disturbance],
      advice: surprising ? `${ON_AN_IDLE_GPU} ${unmeasuredAdvice(info)}` : ON_AN_IDLE_GPU,
      ...found,
    };
  }
  const counts = new Intl.ListFormat('en-GB').format(trials.map((trial) => String(trial.count)));
  const without = keptOut ? 'are kept out too' : 'still run there';
  return {
    status: 'pass',
    summary: `held ${counts} units exclusively; kernels with no shared memory ${without}`,
    ...found,
  };
}
