import { ON_AN_IDLE_GPU, type Findings, type Verdict } from '@gpu/check';
import { formatList } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import type { Cell, Table } from '@gpu/report';
import { findArchitecture } from '../model/architecture-names.js';
import { talliesEvidence } from './evidence.js';
import type { Tally } from './tally.js';

/** Three answers to one question, each for the whole device. */
export interface CountedCase {
  name: string;
  model: number;
  runtime: number;
  counted: number;
  tallies: Tally[];
  /** Whether the count can be trusted not to be too low. */
  undisturbed: boolean;
  /** HIP's known defects that lead from the model's answer to exactly the runtime's. */
  defects: string[];
}

type Outcome = 'pass' | 'warn' | 'fail' | 'inconclusive';

export const DISTURBED = {
  summary: 'the count was disturbed: it varied, stood still, or found part of the device taken',
  advice:
    'Stop other work on this GPU, lift any CU mask or MPS limit, and run the check again. If the same units ' +
    'still take fewer blocks, have the GPU examined.',
};

/** Whether counts repeated exactly, and at least one of them ran through without a pause. */
export function isSteady(taken: Tally[]): boolean {
  return taken.every(({ count }) => count === taken[0]!.count) && taken.some(({ disturbed }) => !disturbed);
}

/** Ordinary blocks fill all units alike, unless something else holds a part of the device. */
export function isEven(taken: Tally[], info: DeviceInfo): boolean {
  return taken.every(({ units, fewest, most }) => units >= info.units && fewest === most);
}

export function outcomeOf({ model, runtime, counted, undisturbed, defects }: CountedCase): Outcome {
  if (counted === runtime) return 'pass';
  if (defects.length > 0 && counted === model) return 'warn';
  const couldBe = defects.length > 0 ? Math.max(model, runtime) : runtime;
  return !undisturbed && counted < couldBe ? 'inconclusive' : 'fail';
}

export function comparisonTable(comparisons: CountedCase[]): Table {
  const row = (one: CountedCase): Cell[] => {
    const status = outcomeOf(one);
    return [one.name, one.model, one.runtime, one.counted, { value: status, status }];
  };
  return { columns: ['Case', 'Model', 'Runtime', 'Counted', 'Result'], rows: comparisons.map(row) };
}

const MAX_LISTED = 3;

function list(some: CountedCase[], answer: 'model' | 'runtime' | 'counted'): string {
  const answers = some.map((one) => `${one.name}: ${one[answer]}`);
  return formatList(answers, MAX_LISTED, '; ');
}

/** The verdict on a check's comparisons. `findings.summary` is for when all of them agree. */
export function judgeComparisons(comparisons: CountedCase[], info: DeviceInfo, findings: Findings): Verdict {
  const withOutcome = (outcome: Outcome): CountedCase[] =>
    comparisons.filter((one) => outcomeOf(one) === outcome);
  const detailed = { ...findings, evidence: [...(findings.evidence ?? []), talliesEvidence(comparisons)] };
  const verdict = (status: Exclude<Outcome, 'pass'>, summary: string, advice: string): Verdict => ({
    ...detailed,
    status,
    summary,
    expected: `the runtime's answer (${list(withOutcome(status), 'runtime')})`,
    seen: `resident at once (${list(withOutcome(status), 'counted')})`,
    advice,
  });

  const [failed] = withOutcome('fail');
  if (failed) {
    return verdict(
      'fail',
      `${failed.name}: the runtime says ${failed.runtime}, and the device ran ${failed.counted}`,
      `${ON_AN_IDLE_GPU} If there is none, report this to the vendor with the driver ` +
        "version: a grid that is sized by the runtime's answer can hang at a grid barrier, or leave units idle.",
    );
  }
  if (withOutcome('inconclusive').length > 0) {
    return verdict('inconclusive', DISTURBED.summary, DISTURBED.advice);
  }
  const defects = [...new Set(withOutcome('warn').flatMap((one) => one.defects))];
  if (defects.length > 0) {
    return verdict(
      'warn',
      `the GPU is sound, but HIP's occupancy call ${defects.join(' and ')}`,
      "This is a known defect of HIP. Size cooperative grids by the lesser of its answer and `gpu occupancy`'s.",
    );
  }

  const missed = comparisons.filter(({ model, counted }) => model !== counted);
  if (missed.length === 0) return { ...findings, status: 'pass' };
  const summary = `the runtime and the device agree, but our model of ${info.arch} does not`;
  if (!findArchitecture(info.arch)) return { ...findings, status: 'pass', summary };
  return {
    ...detailed,
    status: 'warn',
    summary,
    expected: `the model's answer (${list(missed, 'model')})`,
    seen: `resident at once (${list(missed, 'counted')})`,
    advice: 'The GPU is sound, but `gpu occupancy` may be wrong for it. Please report this.',
  };
}
