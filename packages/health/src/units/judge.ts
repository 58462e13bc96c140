import {
  allowingForFamily,
  allowingForModes,
  isMeasuredOn,
  ON_AN_IDLE_GPU,
  type CheckSetting,
  type Findings,
  type Verdict,
} from '@gpu/check';
import { distinct, formatCount, formatList, formatPercent, formatRanges } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import { tableOf, type Evidence, type Status } from '@gpu/report';
import { disturbed } from '../other-work.js';
import { lagsIn, type Lags } from './lags.js';
import type { UnitsData } from './measure.js';
import { mistakesIn, nameUnits, worksOf, wrongBitsVerdict, type Mistake } from './wrong-bits.js';

/** Where the units' cycles scatter so much that the limit is over this, a unit that is 5% slow could hide. */
const WIDEST_USEFUL_LIMIT = 0.04;

interface Compared extends Lags {
  work: string;
  runs: number;
  mistakes: Mistake[];
}

const percent = (share: number): string => formatPercent(share, 1);

function listWorks(compared: readonly Compared[]): string {
  const names = compared.map(({ work }) => work);
  return formatList(names, 4);
}

/** A unit's lag in the work in which it lags most, or null if it was never timed. */
function worstLag(compared: readonly Compared[], unit: number): number | null {
  const lags = compared.flatMap(({ ofUnit }) => ofUnit.get(unit) ?? []);
  return lags.length > 0 ? Number(Math.max(...lags).toFixed(4)) : null;
}

function slowness(compared: readonly Compared[], unit: number): string {
  const slowIn = compared.filter(({ slow }) => slow.includes(unit));
  return slowIn.map(({ work, ofUnit }) => `${percent(ofUnit.get(unit)!)} slower in ${work}`).join(', ');
}

function slowVerdict(
  compared: readonly Compared[],
  groups: number[][],
  info: DeviceInfo,
): Verdict | undefined {
  const suspectUnits = distinct(compared.flatMap(({ slow }) => slow));
  if (suspectUnits.length === 0) return undefined;
  const slowIn = compared.filter(({ slow }) => slow.length > 0);
  const worst = Math.max(...suspectUnits.map((unit) => worstLag(compared, unit)!));
  const verdict: Verdict = {
    status: 'fail',
    summary: `${nameUnits(suspectUnits, groups)} took up to ${percent(worst)} more cycles than the others, in ${listWorks(slowIn)}`,
    suspectUnits,
    expected: `every unit within ${percent(Math.max(...slowIn.map(({ limit }) => limit)))} of the median unit's cycles`,
    seen: formatList(
      suspectUnits.map(
        (unit) => `${nameUnits([unit], groups)} was in every run at least ${slowness(compared, unit)}`,
      ),
      8,
      '; ',
    ),
    advice:
      'A kernel that fills the GPU waits for its slowest unit. If the same unit is named after a reboot, send this report to the vendor.',
  };
  return allowingForFamily(allowingForModes(verdict, info), info);
}

/** How the units differ, where so many may be slow that the median unit is no standard. */
function unevenness(
  compared: readonly Compared[],
): { summary: string; expected: string; seen: string } | undefined {
  const scattered = compared.filter(({ limit }) => limit > WIDEST_USEFUL_LIMIT);
  if (scattered.length > 0) {
    return {
      summary: "the units' cycles differ too widely for a slow one to stand out",
      expected: `differences of under ${percent(WIDEST_USEFUL_LIMIT)} from noise`,
      seen: scattered.map(({ work, limit }) => `${percent(limit)} in ${work}`).join(', '),
    };
  }
  const outrun = compared.filter(({ fast }) => fast.length > 0);
  if (outrun.length === 0) return undefined;
  const fastest = distinct(outrun.flatMap(({ fast }) => fast));
  const lag = 1 / (1 + Math.min(...outrun.flatMap(({ ofUnit }) => [...ofUnit.values()]))) - 1;
  return {
    summary: `most units took up to ${percent(lag)} more cycles than the fastest, in ${listWorks(outrun)}`,
    expected: `the median unit within ${percent(Math.max(...outrun.map(({ limit }) => limit)))} of every other's cycles`,
    seen: `faster than the median unit in every run: ids ${formatRanges(fastest)}`,
  };
}

/** Why a pass cannot be given although no unit is to blame. */
function gapVerdict(compared: readonly Compared[], units: number[], info: DeviceInfo): Verdict | undefined {
  const partial = compared.filter(({ ofUnit }) => ofUnit.size < info.units);
  if (partial.length > 0) {
    const missed = units.filter((unit) => partial.some(({ ofUnit }) => !ofUnit.has(unit)));
    const unfound = info.units - units.length;
    const which = [
      missed.length > 0 && `ids ${formatRanges(missed)}`,
      unfound > 0 && `${unfound} whose ids are not known`,
    ];
    return {
      status: 'inconclusive',
      summary: `${missed.length + Math.max(0, unfound)} of ${formatCount(info.units, 'unit')} never reached, or never timed, in ${listWorks(partial)}`,
      expected: 'a block of each kind of work on every unit',
      seen: `left out: ${which.filter(Boolean).join(', and ')}`,
      advice: `A CU mask, a limit under MPS or a running kernel can keep blocks off a unit. ${ON_AN_IDLE_GPU}`,
    };
  }
  const uneven = unevenness(compared);
  if (!uneven) return undefined;
  // That units take equal cycles is only what we have measured, and another family may be uneven by design.
  const status = isMeasuredOn(info, 'scheduling') ? 'inconclusive' : 'warn';
  const advice = `Many units may be slow: see the map. ${ON_AN_IDLE_GPU}`;
  return allowingForFamily({ status, ...uneven, advice }, info);
}

function evidenceOf(
  compared: readonly Compared[],
  groups: number[][],
  { status, suspectUnits = [] }: { status: Status; suspectUnits?: readonly number[] | undefined },
): Evidence[] {
  const marks = suspectUnits.map((id) => {
    const wrongIn = worksOf(compared.flatMap(({ mistakes }) => mistakes.filter(({ unit }) => unit === id)));
    const notes = [wrongIn.length > 0 && `wrong bits in ${wrongIn.join(', ')}`, slowness(compared, id)];
    return { id, status, note: notes.filter(Boolean).join('; ') };
  });
  const byGroup = groups.map((ids, at) => ({
    name: `Group ${at}`,
    ids,
    values: ids.map((id) => worstLag(compared, id)),
  }));
  const table = tableOf(compared, {
    Work: ({ work }) => work,
    Runs: ({ runs }) => runs,
    'Units timed': ({ ofUnit }) => ofUnit.size,
    'Wrong results': ({ mistakes }) => mistakes.length,
    'Slowest unit, over the median': ({ ofUnit }) =>
      ofUnit.size > 0 ? formatPercent(Math.max(0, ...ofUnit.values()), 2) : null,
  });
  return [
    { title: 'Units', unitMap: { label: 'time over the median', format: 'percent', groups: byGroup, marks } },
    { title: 'Kinds of work', table },
  ];
}

export function judgeUnits(
  { groups, works, disturbance }: UnitsData,
  { info }: Pick<CheckSetting, 'info'>,
): Verdict {
  const compared = works.map(({ work, short, timed }): Compared => ({
    work,
    runs: short.length + timed.length,
    mistakes: mistakesIn([...short, ...timed]),
    ...lagsIn(timed),
  }));
  const units = groups.flat();
  const worst = Math.max(0, ...units.map((unit) => worstLag(compared, unit) ?? 0));
  const runsOf = (name: string): number => compared.find(({ work }) => work === name)!.runs;
  const wrong = wrongBitsVerdict(
    compared.flatMap(({ mistakes }) => mistakes),
    groups,
    info,
    runsOf,
  );
  const slow = disturbance ? undefined : slowVerdict(compared, groups, info);

  const both = wrong &&
    slow?.status === 'fail' && {
      ...wrong,
      status: slow.status,
      summary: `${wrong.summary}; ${slow.summary}`,
      seen: `${wrong.seen}; ${slow.seen}`,
      suspectUnits: distinct([...wrong.suspectUnits!, ...slow.suspectUnits!]),
    };
  const verdict: Verdict = (both || wrong) ??
    (disturbance ? disturbed(disturbance) : slow) ??
    gapVerdict(compared, units, info) ?? {
      status: 'pass',
      summary: `${formatCount(units.length, 'unit')} gave the same bits in ${works.length} kinds of work, in cycles within ${formatPercent(worst, 2)}`,
    };
  const measurements: Findings['measurements'] = {
    unitsReached: { value: units.filter((unit) => worstLag(compared, unit) !== null).length, kind: 'info' },
    kindsOfWork: { value: works.map(({ work }) => work).join(', '), kind: 'info' },
    slowestUnitLag: { value: Number((100 * worst).toFixed(2)), unit: '%', kind: 'info' },
  };
  return { ...verdict, measurements, evidence: evidenceOf(compared, groups, verdict) };
}
