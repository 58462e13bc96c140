import { ON_AN_IDLE_GPU, type Verdict } from '@gpu/check';
import { beyondNoise, formatNumber } from '@gpu/core';
import { formatMeasurement, performanceOf, worstStatus, type Measurement, type Table } from '@gpu/report';
import type { Expectation, RatioBounds, Scenario } from '../scenario/scenario.js';
import type { Disturbance } from '../trace/disturbance.js';
import { deriveStatements, isSplit } from '../trace/statements.js';
import type { TracedLaunch } from '../trace/trace.js';
import { sameLaunches, type Measured, type Timing } from './measure.js';

/** How one expectation of a scenario fared. */
export interface Outcome {
  status: 'pass' | 'fail' | 'inconclusive';
  expected: string;
  seen: string;
  ratio?: { value: number; spread: number };
}

const ADVICE: Record<Disturbance['cause'], string> = {
  'other-work': ON_AN_IDLE_GPU,
  'late-host':
    'Unset CUDA_LAUNCH_BLOCKING, HIP_LAUNCH_BLOCKING and AMD_SERIALIZE_KERNEL, and detach any profiler.',
  clocks: 'No vendor promises that they agree, but times from different dies cannot be compared without it.',
};

const list = (names: readonly string[]): string => names.join(' + ');

function ratioName({ of, to }: RatioBounds): string {
  return `(${list(of)}) / (${list(to)})`;
}

function describe(expectation: Expectation): string {
  if ('overlaps' in expectation) return expectation.overlaps.join(' overlaps ');
  if ('after' in expectation) return `${expectation.after.join(' starts after ')} has ended`;
  const { min, max } = expectation.ratio;
  const range =
    min === undefined ? `at most ${max}` : max === undefined ? `at least ${min}` : `${min} to ${max}`;
  return `${ratioName(expectation.ratio)} is ${range}`;
}

function judgeRatio(bounds: RatioBounds, timings: Timing[]): Omit<Outcome, 'expected'> {
  const timingOf = (names: string[]): Timing =>
    timings.find(({ launches }) => sameLaunches(launches, names))!;
  const [of, to] = [timingOf(bounds.of), timingOf(bounds.to)];
  const value = of.median / to.median;
  const spread = value * Math.hypot(of.spread / of.median, to.spread / to.median);
  const margin = Math.min(value - (bounds.min ?? -Infinity), (bounds.max ?? Infinity) - value);
  const ratio = { value, spread };
  const seen = `${value.toFixed(2)} ± ${formatNumber(Number(spread.toFixed(5)), 1)}`;
  if (spread > 0 && !beyondNoise(margin, [spread]))
    return { status: 'inconclusive', seen: `${seen}, too noisy to tell`, ratio };
  return { status: margin >= 0 ? 'pass' : 'fail', seen, ratio };
}

export function judgeExpectations({ expect = [] }: Scenario, measured: Measured): Outcome[] {
  return expect.map((expectation, at) => {
    const expected = describe(expectation);
    if (measured.disturbance) return { status: 'inconclusive', expected, seen: 'not measured' };
    if ('ratio' in expectation) return { expected, ...judgeRatio(expectation.ratio, measured.timings) };
    const [held, runs] = [measured.held[at]!, measured.timings[0]!.samples.length];
    return { status: held === runs ? 'pass' : 'fail', expected, seen: `held in ${held} of ${runs} runs` };
  });
}

function timingTable(timings: Timing[]): Table {
  return {
    columns: ['Launches', 'Time (ms)', 'Spread (ms)', 'Runs'],
    rows: timings.map(({ launches, median, spread, samples }) => [
      launches.length > 6 ? `${launches.length} launches` : list(launches),
      median,
      Number(spread.toPrecision(2)),
      samples.length,
    ]),
  };
}

/** The verdict on a disturbed measurement, which never fails. */
export function disturbedVerdict({ cause, text }: Disturbance): Verdict {
  const expected = cause === 'clocks' ? 'one clock for all dies' : 'runs that have the device to themselves';
  return {
    status: 'inconclusive',
    summary: `disturbed: ${text}`,
    expected,
    seen: text,
    advice: ADVICE[cause],
  };
}

function splitVerdict({ name, blocks, peakBlocks }: TracedLaunch): Verdict {
  return {
    status: 'warn',
    summary: `${name} was never on the device as a whole, so a grid barrier would have hung`,
    expected: `its ${blocks} blocks are resident at once`,
    seen: `at most ${peakBlocks} were`,
    advice: 'See gpu check --only coop.too-large, and size cooperative grids with cooperativeGrid().',
  };
}

export function judgeScenario(scenario: Scenario, measured: Measured): Verdict {
  const { disturbance, disturbedRuns, timings, trace } = measured;
  const measurements: Record<string, Measurement> = { disturbedRuns: { value: disturbedRuns, kind: 'info' } };
  if (disturbance) return { ...disturbedVerdict(disturbance), measurements };

  measurements.spanMs = performanceOf(timings[0]!, 'ms', 'lower');
  const outcomes = judgeExpectations(scenario, measured);
  const evidence = [{ title: 'Times on the device', table: timingTable(timings) }];
  if (outcomes.length > 0) {
    const rows = outcomes.map(({ status, expected, seen }) => [{ value: status, status }, expected, seen]);
    evidence.push({ title: 'Expectations', table: { columns: ['Status', 'Expected', 'Seen'], rows } });
  }
  const status = worstStatus(outcomes.map((outcome) => outcome.status));
  if (status !== 'fail' && status !== 'inconclusive') {
    const split = trace.launches.find((launch) => isSplit(trace, launch));
    if (split) return { ...splitVerdict(split), measurements, evidence };
    const ran = `ran in ${formatMeasurement(measurements.spanMs)}`;
    const summary = outcomes.length > 0 ? `${ran}, and every expectation held` : ran;
    return { status: 'pass', summary, measurements, evidence };
  }
  const missed = outcomes.filter((outcome) => outcome.status === status);
  const policy = deriveStatements(trace).map(({ text }) => text);
  return {
    status,
    summary: `${missed.length} of ${outcomes.length} expectations ${status === 'fail' ? 'failed' : 'could not be judged'}`,
    expected: missed.map(({ expected }) => expected).join('; '),
    seen: [...missed.map(({ seen }) => seen), ...policy].join('; '),
    advice:
      status === 'fail' ? 'Open the timeline (--format html) to see which launch waited.' : ON_AN_IDLE_GPU,
    measurements,
    evidence,
  };
}
