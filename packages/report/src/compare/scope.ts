/** What a run covered, as far as it matters when the run is held to another. */
import type { Report } from '../report.js';

/** The results that a run has only when something is amiss, so that a run without one lacks nothing. */
export const ONLY_WHEN_AMISS: readonly string[] = ['node.mig', 'node.driver'];

/** Whether a check's result depends on GPUs that `--device` left out of the run. */
export function leavesOutPeers(
  { devices, visibleDevices = 0 }: Pick<Report, 'devices' | 'visibleDevices'>,
  check: string,
): boolean {
  return check === 'health.links' && visibleDevices > devices.length;
}

/**
 * Whether what a run has for a check, or lacks, can be held to another run. It cannot for a result that is there
 * only when something is amiss, nor for one that depends on GPUs that the run left out.
 */
export function isComparable(run: Pick<Report, 'devices' | 'visibleDevices'>, check: string): boolean {
  return !ONLY_WHEN_AMISS.includes(check) && !leavesOutPeers(run, check);
}
