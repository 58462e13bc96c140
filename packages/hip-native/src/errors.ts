import { GpuError, messageOf, type GpuErrorDetails } from '@gpu/core';

/** A driver's error, told in the terms of what the user asked for. */
export function retold(error: GpuError, reason: string, more: GpuErrorDetails = {}): GpuError {
  const { code, call, status, statusName, remedy, log } = error;
  return new GpuError(code, reason, { call, status, statusName, remedy, log, ...more });
}

/** Clean-up never throws. */
export function warn(error: unknown): void {
  process.emitWarning(messageOf(error), 'GpuWarning');
}
