import { GpuError, messageOf, type GpuErrorDetails } from '@gpu/core';

/** A driver's error, told in the terms of what the user asked for. */
export function withReason(error: GpuError, reason: string, more: GpuErrorDetails = {}): GpuError {
  const { code, call, status, statusName, remedy, log } = error;
  return new GpuError(code, reason, { call, status, statusName, remedy, log, ...more });
}

/** Emits a `GpuWarning` on the process, with a message or with that of an error. Clean-up does this and never throws. */
export function warn(problem: unknown): void {
  process.emitWarning(messageOf(problem), 'GpuWarning');
}
