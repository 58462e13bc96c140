import type { GpuErrorCode } from '@gpu/hip-native';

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
  readonly detail: string;
}

/** Carries a {@link Failure} out of whatever step met it. */
export class WorkerError extends Error {
  constructor(
    readonly failure: Omit<Failure, 'phase'>,
    readonly code?: GpuErrorCode,
  ) {
    super(failure.detail);
  }

  /** For an error that the worker itself threw. */
  static thrown(who: Pick<Failure, 'worker' | 'pid'>, detail: string, code?: GpuErrorCode): WorkerError {
    return new WorkerError({ ...who, kind: code === 'out-of-memory' ? 'allocation' : 'error', detail }, code);
  }
}

const verbs: Record<Failure['kind'], string> = {
  crashed: 'crashed',
  hung: 'hung',
  allocation: 'failed to allocate',
  error: 'failed',
};

export function describeFailure({ worker, pid, kind, phase, detail }: Failure): string {
  const when = kind === 'allocation' && phase === 'allocating' ? '' : ` while ${phase}`;
  return `Worker ${worker}${pid === undefined ? '' : ` (pid ${pid})`} ${verbs[kind]}${when}: ${detail}`;
}
