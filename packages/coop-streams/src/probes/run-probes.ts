import { reportOf, type Verdict } from '@gpu/check';
import { requireList, requireOneOf } from '@gpu/core';
import type { Device } from '@gpu/hip-native';
import type { CoopReport } from '../report.js';
import type { RepeatSettings } from '../verdict/measure.js';
import { probeBarrier } from './barrier.js';
import { probePriority } from './priority.js';
import { probeQueues } from './queues.js';

const PROBES: Record<Probe, typeof probeQueues> = {
  queues: probeQueues,
  priority: probePriority,
  barrier: probeBarrier,
};

/** How many streams run at once; whether priority is honoured; what the grid barrier costs. */
export type Probe = 'queues' | 'priority' | 'barrier';

/** Runs probes. They describe a device and promise nothing, so each passes unless it is disturbed or skipped. */
export async function runProbes(
  device: Device,
  probes: readonly Probe[],
  settings: RepeatSettings = {},
): Promise<CoopReport> {
  const startedAt = new Date();
  const known = Object.keys(PROBES) as Probe[];
  const verdicts: [string, Verdict][] = [];
  for (const name of new Set(
    requireList('probes', probes).map((probe) => requireOneOf('a probe', probe, known)),
  )) {
    verdicts.push([`coop.probe.${name}`, await PROBES[name](device, settings)]);
  }
  return reportOf('coop', device.info, startedAt, verdicts);
}
