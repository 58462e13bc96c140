import { allowingForModes, reportOf } from '@gpu/check';
import type { Device } from '@gpu/hip-native';
import { judgeMode, measureMode } from './checks/streams.js';
import { skipWithoutCooperativeLaunch } from './grid/capacity.js';
import type { CoopReport, Timeline } from './report.js';
import { modeScenario, type Mode, type Policy } from './scenario/modes.js';
import { locatorOf } from './scenario/read.js';
import type { Scenario } from './scenario/scenario.js';
import { validateScenario } from './scenario/validate.js';
import { overlapMs, roundMs } from './trace/intervals.js';
import { deriveStatements } from './trace/statements.js';
import { judgeScenario } from './verdict/judge.js';
import { measureScenario, type Measured, type RepeatSettings } from './verdict/measure.js';

function timelineOf({ name = 'scenario' }: Scenario, { trace, disturbance }: Measured): Timeline {
  const overlaps = trace.launches
    .flatMap((one, at) =>
      trace.launches.slice(at + 1).map((other) => ({
        launches: [one.name, other.name] as [string, string],
        overlapMs: roundMs(overlapMs(one, other)),
      })),
    )
    .filter((pair) => pair.overlapMs > 0);
  const statements = disturbance ? [] : deriveStatements(trace);
  return { name, ...(disturbance && { disturbance: disturbance.text }), statements, overlaps, ...trace };
}

/**
 * Runs a scenario until its times are steady, and judges its expectations. All launches are queued behind a gate
 * on the device, so the host's pace does not shape the trace. Keep other work off the device meanwhile.
 *
 * @throws An `InputError`, before anything is launched, if the scenario is malformed or does not fit the device.
 */
export async function runScenario(
  device: Device,
  scenario: Scenario,
  settings: RepeatSettings = {},
): Promise<CoopReport & { timeline: Timeline }> {
  const startedAt = new Date();
  const locate = locatorOf(scenario);
  await validateScenario(scenario, locate);
  const measured = await measureScenario(device, scenario, settings, locate);
  const id = scenario.name ? `coop.scenario.${scenario.name}` : 'coop.scenario';
  const report = reportOf('coop', device.info, startedAt, [[id, judgeScenario(scenario, measured)]]);
  return { ...report, timeline: timelineOf(scenario, measured) };
}

/** Runs `coop.streams.least`, `half` or `full` in this process, and keeps its timeline. */
export async function runMode(
  device: Device,
  mode: Mode,
  settings: RepeatSettings & { readonly expect?: Policy } = {},
): Promise<CoopReport> {
  const startedAt = new Date();
  const scenario = modeScenario(mode, device.info, settings.expect);
  const reason = skipWithoutCooperativeLaunch(device);
  if (reason)
    return reportOf('coop', device.info, startedAt, [[scenario.name!, { status: 'skip', summary: reason }]]);
  const measured = await measureMode(device, mode, settings);
  const verdict = allowingForModes(judgeMode(mode, measured, device.info, settings.expect), device.info);
  return {
    ...reportOf('coop', device.info, startedAt, [[scenario.name!, verdict]]),
    timeline: timelineOf(scenario, measured),
  };
}
