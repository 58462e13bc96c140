import { defineCheck, type Check, type CheckSetting, type Verdict } from '@gpu/check';
import { modeScenario, type Mode, type Policy } from '../scenario/modes.js';
import type { Scenario } from '../scenario/scenario.js';
import { judgeExpectations, judgeScenario } from '../verdict/judge.js';
import { measureScenario, type Measured } from '../verdict/measure.js';
import { skipWithoutCooperativeLaunch } from './skip.js';

const TITLES: Record<Mode, string> = {
  least: "one-block cooperative launches follow the vendor's policy, and an ordinary one runs beside them",
  half: 'cooperative launches of over half the device take turns, and an ordinary one fills the rest',
  full: 'launches that each fill the device take turns with no loss',
};

/** Two launches take as long as one if they overlap, and twice as long if not. */
const POLICY_DIVIDE = 1.5;

/** A built-in scenario's verdict, in the terms of its two ratios. */
export function judgeMode(mode: Mode, scenario: Scenario, measured: Measured): Verdict {
  const verdict = judgeScenario(scenario, measured);
  if (measured.disturbance) return verdict;
  const [two, three] = judgeExpectations(scenario, measured);
  const policy: Policy = two!.ratio!.value < POLICY_DIVIDE ? 'concurrent' : 'serialized';
  const { capacity, blocks } = measured.trace.launches[0]!;
  const findings = {
    summary: `${policy}: two cooperative / one ${two!.seen}; with an ordinary / two ${three!.seen}`,
    measurements: {
      policy: { value: policy, kind: 'policy' },
      capacity: { value: capacity, kind: 'capacity' },
      cooperativeBlocks: { value: blocks, kind: 'info' },
      twoOverOne: { ...two!.ratio!, kind: 'performance', better: 'lower' },
      threeOverTwo: { ...three!.ratio!, kind: 'performance', better: 'lower' },
      disturbedRuns: { value: measured.disturbedRuns, kind: 'info' },
    },
  } as const;
  if (verdict.status === 'warn') return { ...verdict, measurements: findings.measurements };
  if (verdict.status !== 'fail') return { ...verdict, ...findings };
  const advice = [`See which launch waited: gpu coop --mode ${mode}.`];
  if (mode === 'least' && two!.status === 'fail') {
    advice.push(`If this runtime is meant to behave so, pass --expect ${policy}.`);
  } else {
    advice.push('Streams that share a hardware queue take turns: see gpu coop --probe queues.');
  }
  return { ...verdict, ...findings, advice: advice.join(' ') };
}

export function streamsCheck(mode: Mode): Check<Measured> {
  const scenarioFor = ({ info, options }: CheckSetting): Scenario =>
    modeScenario(mode, info, options.expect as Policy | undefined);
  return defineCheck({
    id: `coop.streams.${mode}`,
    title: TITLES[mode],
    module: import.meta.url,
    skip: skipWithoutCooperativeLaunch,
    measure: (context) =>
      measureScenario(context.device, scenarioFor(context), { repeats: context.scale < 1 ? 2 : undefined }),
    judge: (measured, setting) => judgeMode(mode, scenarioFor(setting), measured),
  });
}
