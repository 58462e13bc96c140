import { firstCause, InputError, SdkError } from '@gpu/core';
import { wasInterrupted } from './interrupt.js';
import { note } from './output.js';
import { EXIT } from './status.js';

const STATUS_BY_CODE: Record<string, number> = {
  'invalid-argument': EXIT.usage,
  'managed-forbidden': EXIT.usage,
  'no-addon': EXIT.noDevice,
  'no-device': EXIT.noDevice,
  'device-unavailable': EXIT.inconclusive,
  aborted: EXIT.interrupted,
};

/** Prints an error that ended a command, and gives the exit status for it. */
export function printError(thrown: unknown): number {
  const error = firstCause(thrown);
  if (error instanceof SdkError) {
    note(`error [${error.code}]: ${error.message}`);
    if (wasInterrupted()) return EXIT.interrupted;
    return error instanceof InputError ? EXIT.usage : (STATUS_BY_CODE[error.code] ?? EXIT.failed);
  }
  // Node's own functions throw an AbortError when their signal is aborted.
  if (wasInterrupted()) return EXIT.interrupted;
  // Any other error is a fault of ours, and its stack says where.
  note(`error: ${(error instanceof Error && error.stack) || String(error)}`);
  return EXIT.failed;
}
