/** When a check that has not ended is taken to have hung, before its own time is up. */
import { median } from '@gpu/core';
import type { Check } from './check.js';
import type { RunOptions } from './options.js';

/** Without a deadline, nothing that has run for less is said to have hung. A sound driver may need most of it to start. */
export const USUAL_HANG_MS = 15_000;
/** However short the deadline, no check that has run for less is said to have hung. */
export const LEAST_HANG_MS = 5000;
const TIMES_THE_SIBLINGS = 10;

/** Only a deadline shortens a time that the caller or the check has set, or that of a check that runs alone. */
function earliestHangMs({ sideBySide, timeoutMs }: Check, options: RunOptions): number {
  const usualMs = sideBySide && (options.timeoutMs ?? timeoutMs) === undefined ? USUAL_HANG_MS : Infinity;
  return Math.min(usualMs, Math.max(LEAST_HANG_MS, (options.deadlineMs ?? Infinity) / 4));
}

/** Whether a check has hung, by the times of the like GPUs that have passed it. */
export function hasHung(
  check: Check,
  elapsedMs: number,
  siblingsMs: readonly number[],
  options: RunOptions,
): boolean {
  return (
    siblingsMs.length > 0 &&
    elapsedMs >= Math.max(earliestHangMs(check, options), TIMES_THE_SIBLINGS * median(siblingsMs))
  );
}
