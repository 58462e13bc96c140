/** What a run covered, as far as it matters when the run is held to another. */
import type { DeviceRecord } from '../report.js';

/** The results that a run has only when something is amiss, so that a run without one lacks nothing. */
export const ONLY_WHEN_AMISS: readonly string[] = ['node.mig', 'node.driver'];

/** Whether a check's result depends on GPUs that `--device` left out of the run. */
export function leavesOutPeers(
  run: { devices: readonly unknown[]; visibleDevices?: number },
  check: string,
): boolean {
  return check === 'health.links' && run.visibleDevices! > run.devices.length;
}

/** Whether a device is a MIG slice, or a partition of an AMD GPU. Release 0.1.0 recorded no modes, only names. */
export function isPartition({ name, modeNames = [] }: DeviceRecord): boolean {
  return /\bMIG\b/.test(name) || modeNames.some((mode) => /^MIG | partition$/.test(mode));
}
