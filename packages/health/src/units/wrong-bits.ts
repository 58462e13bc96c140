/** Finds the units whose results differ from the host's, or from those of the other units. */
import { allowingForFamily, type Verdict } from '@gpu/check';
import { distinct, formatCount, formatList, groupBy } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import type { Run, Sample } from './runner.js';

/** One wrong digest. */
export interface Mistake {
  run: Run;
  /** Absent where the units disagree with no majority, or where the block changed its unit. */
  unit?: number;
  /** Every unit gave this same digest, and only the host disagrees. */
  unanimous?: boolean;
}

export const REPLACE_IT =
  'Take this GPU out of service: it can give wrong results with no error. Keep this report for its vendor.';

function majorityOf(samples: readonly Sample[]): number | undefined {
  const votes = [...groupBy(samples, ({ digest }) => digest)];
  return votes.find(([, voters]) => 2 * voters.length > samples.length)?.[0];
}

function differing(run: Run, right: number): Mistake[] {
  const unanimous = run.samples.every(({ digest }) => digest === run.samples[0]!.digest);
  return run.samples
    .filter(({ digest }) => digest !== right)
    .map(({ unit, moved }) => ({ run, unanimous, ...(!moved && { unit }) }));
}

/** @param known - Mistakes against the host that were found before these runs. */
export function mistakesIn(runs: readonly Run[], known: readonly Mistake[] = []): Mistake[] {
  const againstHost = runs.flatMap((run) => (run.expected === undefined ? [] : differing(run, run.expected)));
  const againstOthers = runs.flatMap((run) => {
    if (run.expected !== undefined) return [];
    // Units that the host has shown to be wrong have no vote, or many of them could outvote the sound ones.
    const barred = new Set(
      [...known, ...againstHost].filter((found) => found.run.work === run.work).map(({ unit }) => unit),
    );
    const trusted = run.samples.filter(({ unit }) => !barred.has(unit));
    const right = majorityOf(trusted.length > 0 ? trusted : run.samples);
    return right !== undefined ? differing(run, right) : run.samples.length > 0 ? [{ run }] : [];
  });
  return [...againstHost, ...againstOthers];
}

/** `unit 18 (group 1)`, or a list of such. */
export function nameUnits(units: readonly number[], groups: readonly number[][]): string {
  const names = units.map(
    (unit) => `unit ${unit} (group ${groups.findIndex((group) => group.includes(unit))})`,
  );
  return formatList(names, 4);
}

export function worksOf(mistakes: readonly Mistake[]): string[] {
  return [...new Set(mistakes.map(({ run }) => run.work))];
}

/**
 * The verdict on wrong bits, if there were any.
 *
 * @param runsOf - How many runs of a kind of work there were.
 */
export function wrongBitsVerdict(
  mistakes: readonly Mistake[],
  groups: readonly number[][],
  info: DeviceInfo,
  runsOf: (work: string) => number,
): Exclude<Verdict, { status: 'pass' | 'skip' }> | undefined {
  if (mistakes.length === 0) return undefined;
  const suspectUnits = distinct(mistakes.flatMap(({ unit }) => unit ?? []));
  const works = worksOf(mistakes).join(', ');
  const all = mistakes.every(({ unanimous }) => unanimous);
  const who = all
    ? 'every unit'
    : suspectUnits.length > 0
      ? nameUnits(suspectUnits, groups)
      : 'units that cannot be named';
  const cases = [...groupBy(mistakes, ({ unit, run }) => `${unit} ${run.work}`).values()].map((found) => {
    const { unit, run } = found[0]!;
    const host = found.some((mistake) => mistake.run.expected !== undefined);
    const subject = unit === undefined ? 'an unknown unit' : nameUnits([unit], groups);
    const count = new Set(found.map((mistake) => mistake.run)).size;
    return `${subject} differed from ${host ? 'the host' : 'the other units'} in ${run.work}, and was wrong in ${count} of ${formatCount(runsOf(run.work), 'run')}`;
  });
  const verdict = {
    status: 'fail',
    summary: `wrong bits in ${works} from ${who}`,
    suspectUnits,
    expected: "the same bits from every unit, and the host's where its arithmetic is exact",
    seen: formatList(cases, 8, '; '),
    advice: all
      ? 'The units agree with each other and not with the host, so the driver or its compiler may be at fault. Run this on another GPU with the same driver, and trust neither until they differ or both pass.'
      : REPLACE_IT,
  } as const;
  // What a matrix instruction should give comes from its manual, until it has been seen on that family.
  const fromManual = all && mistakes.every(({ run }) => run.usesMatrixUnit);
  return fromManual ? (allowingForFamily(verdict, info) as typeof verdict) : verdict;
}
