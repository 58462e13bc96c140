/** Repeats a scenario until its times are steady, and sets disturbed runs aside. */
import { repeatUntilQuiet, requireInteger, type Repeats } from '@gpu/core';
import type { Device, Kernel, WaitOptions } from '@gpu/hip-native';
import { countResident, pooledTopology } from '@gpu/occupancy/device';
import { residentBlocks } from '../grid/capacity.js';
import { traceKernels } from '../kernels.js';
import { planScenario, serialMs } from '../scenario/plan.js';
import { pathText, type Expectation, type Locate, type Scenario } from '../scenario/scenario.js';
import { clockDisagreement } from '../trace/clocks.js';
import { Disturbed, missingUnits, otherWork, type Disturbance } from '../trace/disturbance.js';
import { overlapped, startedAfter } from '../trace/intervals.js';
import type { Trace } from '../trace/trace.js';
import { Tracer } from '../trace/tracer.js';

/** How a measurement is repeated. `timeoutMs` bounds each wait for the device. */
export interface RepeatSettings extends WaitOptions {
  /** The least number of undisturbed runs behind each time. The default is 5, or 3 for runs of over 0.2 s. */
  readonly repeats?: number;
}

/** The undisturbed runs of some of a scenario's launches. */
export interface Timing extends Repeats {
  launches: string[];
}

export interface Measured {
  /** A run of the whole scenario: an undisturbed one of typical length, if there was one. */
  trace: Trace;
  /** The whole scenario's first, then those that ratios need. It stops where disturbances did. */
  timings: Timing[];
  /** For each expectation but a ratio, the undisturbed runs in which it held. */
  held: number[];
  disturbedRuns: number;
  /** Why the times cannot be trusted, if they cannot. */
  disturbance?: Disturbance;
}

const LONG_RUN_MS = 200;
const BUDGET_MS = 1000;
const MOST_DISTURBED_IN_A_ROW = 8;
/** Traces to choose the typical one from. Each may take tens of megabytes. */
const MOST_KEPT = 9;

export function sameLaunches(one: readonly string[], other: readonly string[]): boolean {
  return one.length === other.length && one.every((name) => other.includes(name));
}

function selections({ launches, expect = [] }: Scenario): string[][] {
  const all = [
    launches.map(({ name }) => name),
    ...expect.flatMap((each) => ('ratio' in each ? [each.ratio.of, each.ratio.to] : [])),
  ];
  return all.filter((names, at) => all.findIndex((other) => sameLaunches(names, other)) === at);
}

function holds(expectation: Expectation, { launches }: Trace): boolean {
  if ('ratio' in expectation) return false;
  const [test, names] =
    'overlaps' in expectation ? [overlapped, expectation.overlaps] : [startedAfter, expectation.after];
  const [one, other] = names.map((name) => launches.find((launch) => launch.name === name)!);
  return test(one!, other!);
}

/** On AMD, processes share a GPU in space: nothing of ours stalls, but less of it fits. */
async function crowding(kernel: Kernel, trace: Trace, wait: WaitOptions): Promise<Disturbance | undefined> {
  if (trace.launches.some(({ peakBlocks, capacity }) => peakBlocks >= capacity)) return undefined;
  const block = kernel.device.info.waveSize;
  const grid = residentBlocks(kernel, { blockSize: block });
  const { blocks } = await countResident(kernel.device, { grid, block }, { ...wait, quietMs: 20 });
  return blocks < grid
    ? otherWork(`only ${blocks} blocks fitted on the device, where ${grid} should`)
    : undefined;
}

export async function measureScenario(
  device: Device,
  scenario: Scenario,
  settings: RepeatSettings,
  locate: Locate = pathText,
): Promise<Measured> {
  const kernels = await traceKernels(device, settings);
  const topology = await pooledTopology(device, settings);
  const plan = planScenario(
    kernels.timed_blocks.configure({ nonPortableClusters: true }),
    topology,
    scenario,
    locate,
  );
  const long = serialMs(plan.launches) > LONG_RUN_MS;
  const repeats = {
    minRepeats: requireInteger('repeats', settings.repeats ?? (long ? 3 : 5), 1),
    budgetMs: BUDGET_MS,
  };
  const ofEveryRun = missingUnits(device, topology) ?? (await clockDisagreement(kernels, topology, settings));
  using tracer = await Tracer.create(kernels, plan, settings);

  const expectations = scenario.expect ?? [];
  const measured = { timings: [] as Timing[], held: expectations.map(() => 0), disturbedRuns: 0 };
  const whole: Trace[] = [];
  let last: Trace | undefined;
  const timeOnce = async (names: string[]): Promise<number> => {
    for (let attempt = 1; ; attempt++) {
      const { trace, disturbance: own } = await tracer.run(names);
      const disturbance = ofEveryRun ?? own;
      if (names.length === plan.launches.length) {
        last = trace;
        if (!disturbance) {
          if (whole.length < MOST_KEPT) whole.push(trace);
          expectations.forEach((each, at) => (measured.held[at]! += Number(holds(each, trace))));
        }
      }
      if (!disturbance) return trace.spanMs;
      measured.disturbedRuns++;
      const mostAttempts = long || disturbance.cause !== 'other-work' ? 2 : MOST_DISTURBED_IN_A_ROW;
      if (attempt >= mostAttempts) throw new Disturbed(disturbance);
    }
  };

  try {
    for (const launches of selections(scenario)) {
      measured.timings.push({ launches, ...(await repeatUntilQuiet(() => timeOnce(launches), repeats)) });
    }
  } catch (error) {
    if (!(error instanceof Disturbed)) throw error;
    return { ...measured, trace: whole[0] ?? last!, disturbance: error.disturbance };
  }
  const distance = ({ spanMs }: Trace): number => Math.abs(spanMs - measured.timings[0]!.median);
  const trace = whole.reduce((best, each) => (distance(each) < distance(best) ? each : best));
  const disturbance = await crowding(kernels.timed_blocks, trace, settings);
  return { ...measured, trace, ...(disturbance && { disturbance }) };
}
