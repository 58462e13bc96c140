/** Right data proves little about managed memory if the runtime quietly kept all of it on the host. */
import { allowingForFamily, isMeasuredOn, type Verdict } from '@gpu/check';
import { asSentence, formatDuration, formatSize } from '@gpu/core';
import { modeNames } from '@gpu/hip-native';
import type { Evidence } from '@gpu/report';
import { pagingObstacle, xnackOf } from '../plan/paging.js';
import type { Plan } from '../plan/plan.js';
import { busyBytes, freeMemoryDriftBytes } from '../plan/survey.js';
import type { Observations } from './observations.js';

/** A driver keeps a little memory free as it pages, so this share of what could be resident counts as full. */
const FULL_SHARE = 0.9;
/** Below this share, the data has not moved at all. */
const EMPTY_SHARE = 0.1;

/** What it takes to set a bound for a new family. The report's record of the device has the rest. */
function pagingTable({ survey, workload, totalBytes }: Plan, { peak, passMs }: Observations): Evidence {
  const rows = [
    ['workers', workload.workers],
    ['managed memory', formatSize(totalBytes)],
    ['free on the device before', formatSize(peak!.freeBeforeBytes)],
    ['taken on the device', formatSize(peak!.takenBytes)],
    ['taken on the host', formatSize(peak!.hostBytes)],
    ["each process's context", formatSize(survey.context.deviceBytes)],
    ['the first passes', passMs.slice(0, 10).map(formatDuration).join(', ')],
    ['XNACK in the workers', xnackOf(survey.info)],
    ['modes', modeNames(survey.info).join(', ') || 'none'],
  ];
  return { title: 'Paging', table: { columns: ['What', 'Value'], rows } };
}

/** The verdict on a managed run whose data was right, unless the device filled as it should. */
export function judgePaging(plan: Plan, seen: Observations): Verdict | undefined {
  const { layout, survey, workload } = plan;
  const { info } = survey;
  const { freeBeforeBytes, takenBytes } = seen.peak!;
  const wantedBytes = workload.advise ? layout.residentBytes * workload.workers : plan.totalBytes;
  const dueBytes = Math.min(freeBeforeBytes, wantedBytes);
  const driftBytes = freeMemoryDriftBytes(info) * workload.workers;
  if (dueBytes < driftBytes) {
    if (layout.overflowBytes === 0) return undefined;
    return {
      status: 'inconclusive',
      summary: 'the data is right, but there was too little device memory to tell whether it filled',
      expected: `Room for at least ${formatSize(driftBytes)} of managed pages on the device.`,
      seen: `There was room for ${formatSize(dueBytes)}.`,
      advice: 'Run it with a larger --budget or --scale, on a device that nothing else fills.',
    };
  }
  if (takenBytes >= FULL_SHARE * dueBytes) return undefined;

  const stayed = takenBytes < EMPTY_SHARE * dueBytes;
  const summary = `the data is right, but ${stayed ? 'it stayed on the host' : 'device memory did not fill'}`;
  const expected = `Managed pages take at least ${formatSize(FULL_SHARE * dueBytes)} of the device after the passes, as the vendors' documents say of a driver with HMM or UVM loaded.`;
  const found = {
    summary,
    expected,
    seen: `They took ${formatSize(takenBytes)}.`,
    evidence: [pagingTable(plan, seen)],
  };
  const obstacle = pagingObstacle(info, survey.wsl);
  if (obstacle)
    return { ...found, status: 'warn', advice: `${asSentence(obstacle.reason)} ${obstacle.advice}` };
  const rerun = 'Another program may have freed device memory meanwhile. Run it again on an idle device.';
  if (busyBytes(survey)) {
    return { ...found, status: 'inconclusive', summary: `${summary}, on a busy GPU`, advice: rerun };
  }
  // Where a device is known to fill, one that fills in part was most likely disturbed.
  if (!stayed && isMeasuredOn(info, 'paging')) return { ...found, status: 'inconclusive', advice: rerun };
  const advice =
    'The runtime claims to page managed memory, and did not. Check that the GPU driver has HMM or UVM loaded.';
  return allowingForFamily({ ...found, status: 'fail', advice }, info, 'paging');
}
