import { allowingForFamily, defineCheck, type Check, type CheckSetting, type Verdict } from '@gpu/check';
import type { Device, DeviceInfo } from '@gpu/hip-native';
import { pooledTopology } from '@gpu/occupancy/device';
import { tableOf, type Evidence } from '@gpu/report';
import { skipWithoutCooperativeLaunch } from '../grid/capacity.js';
import { modeScenario, withSlack, type Mode, type Policy } from '../scenario/modes.js';
import { poolFinder } from '../trace/room.js';
import type { Trace } from '../trace/trace.js';
import { judgeExpectations, judgeScenario } from '../verdict/judge.js';
import { measureScenario, type Measured, type RepeatSettings } from '../verdict/measure.js';

const TITLES: Record<Mode, string> = {
  least: "one-block cooperative launches follow the vendor's policy, and an ordinary one runs beside them",
  half: 'cooperative launches of over half the device take turns, and an ordinary one fills the rest',
  full: 'launches that each fill the device take turns with no loss',
};

/** Two launches take as long as one if they overlap, and twice as long if not. */
const POLICY_DIVIDE = 1.5;

export async function measureMode(device: Device, mode: Mode, settings: RepeatSettings): Promise<Measured> {
  const scenario = modeScenario(mode, device.info);
  const pooled = await pooledTopology(device, settings);
  return measureScenario(device, pooled ? withSlack(mode, scenario) : scenario, settings);
}

/** A report of checks has no timeline, so this says where and when the blocks of a run were. */
function placement(trace: Trace): Evidence {
  const poolOf = poolFinder(trace);
  const table = tableOf(trace.launches, {
    Launch: ({ name }) => name,
    Blocks: ({ blocks }) => blocks,
    Capacity: ({ capacity }) => capacity,
    'Most at once': ({ peakBlocks }) => peakBlocks,
    'Start (ms)': ({ startMs }) => startMs,
    'End (ms)': ({ endMs }) => endMs,
    'Blocks in each pool': ({ blockUnit }) =>
      (trace.pools ?? [[]])
        .map((_, pool) => blockUnit.filter((unit) => poolOf(unit) === pool).length)
        .join(' '),
  });
  const sizes = trace.pools ? `, on pools of ${trace.pools.map(({ length }) => length).join(' ')} units` : '';
  return { title: `One run${sizes}`, table };
}

/** A built-in scenario's verdict, in the terms of its two ratios. `expect` is the user's own policy. */
export function judgeMode(mode: Mode, measured: Measured, info: DeviceInfo, expect?: Policy): Verdict {
  const scenario = modeScenario(mode, info, expect);
  const judged = judgeScenario(scenario, measured);
  const evidence = [...(judged.evidence ?? []), placement(measured.trace)];
  const verdict = judged.status === 'pass' ? judged : { ...judged, evidence };
  if (verdict.status === 'inconclusive' && measured.disturbance?.cause === 'clocks') {
    // Running it again would not help, and the GPU has broken no promise.
    return allowingForFamily({ ...verdict, status: 'warn' }, info);
  }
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
  if (verdict.status === 'warn')
    return allowingForFamily({ ...verdict, measurements: findings.measurements }, info);
  if (verdict.status !== 'fail') return { ...verdict, ...findings };
  const otherPolicy = mode === 'least' && two!.status === 'fail';
  const remedy = otherPolicy
    ? `If this runtime is meant to behave so, pass --expect ${policy}.`
    : 'Streams that share a hardware queue take turns: see gpu coop --probe queues.';
  const failure = {
    ...verdict,
    ...findings,
    advice: `See which launch waited: gpu coop --mode ${mode}. ${remedy}`,
  };
  return otherPolicy && expect ? failure : allowingForFamily(failure, info);
}

export function streamsCheck(mode: Mode): Check<Measured> {
  return defineCheck({
    id: `coop.streams.${mode}`,
    title: TITLES[mode],
    module: import.meta.url,
    sideBySide: true,
    skip: skipWithoutCooperativeLaunch,
    assumesAllUnits: true,
    measure: ({ device, scale }) => measureMode(device, mode, { repeats: scale < 1 ? 2 : undefined }),
    judge: (measured, { info, options }: CheckSetting) =>
      judgeMode(mode, measured, info, options.expect as Policy | undefined),
  });
}
