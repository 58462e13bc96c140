import { GpuError, messageOf } from '@gpu/core';

/** What a run is doing. */
export type Phase =
  'starting' | 'measuring the link' | 'allocating' | 'filling' | 'running passes' | 'verifying' | 'ending';

/** The worker that ended a run early, and how. */
export interface Failure {
  readonly worker: number;
  /** Absent if it had no process of its own. */
  readonly pid?: number;
  readonly kind: 'crashed' | 'hung' | 'allocation' | 'error';
  readonly phase: Phase;
  /** What happened, in a sentence. */
  readonly detail: string;
  /** The code of the `GpuError` that it threw, with the driver's status and the remedy where that has them. */
  readonly code?: string;
  readonly driverStatus?: number;
  readonly remedy?: string;
  /** The last that a crashed worker printed, or a compiler's log. */
  readonly output?: string;
}

/** Describes an error that a worker's own code threw. */
export function thrownFailure(error: unknown): Omit<Failure, 'worker' | 'phase'> {
  if (!(error instanceof GpuError)) return { kind: 'error', detail: messageOf(error) };
  const { code, reason, status, remedy, log } = error;
  const kind = code === 'out-of-memory' ? 'allocation' : 'error';
  return { kind, detail: reason, code, driverStatus: status, remedy, output: log };
}

/** Carries a {@link Failure} out of whatever step met it. Its `cause` is the original error. */
export class WorkerFailure extends Error {
  constructor(
    readonly failure: Omit<Failure, 'phase'>,
    cause: unknown,
  ) {
    super(failure.detail, { cause });
  }
}
