import type { Damage } from '../worker/share.js';
import type { Pattern } from '../workload.js';
import type { Failure, Phase } from './failure.js';

/** What a run measured. It is filled in as the run goes, so a run that ends early keeps what it has. */
export interface Observations {
  phase: Phase;
  /** The time of each pass of the first round, from the first worker's start to the last one's end. */
  readonly passMs: number[];
  allocateMs?: number;
  verifyMs?: number;
  /** Memory at the moment when every worker holds its share and has finished its passes. */
  peak?: {
    /** The device memory that was free before the workers allocated. */
    readonly freeBeforeBytes: number;
    /** How much less device memory was free at the peak. */
    readonly takenBytes: number;
    /** How much less host memory was available than when the plan was made. Other programs count too. */
    readonly hostBytes: number;
  };
  /** How much the device and the host each compared in the last round. */
  verified?: { readonly deviceBytes: number; readonly hostBytes: number };
  readonly damage: (Damage & { readonly worker: number; readonly pattern: Pattern })[];
  failure?: Failure;
}

export function noObservations(): Observations {
  return { phase: 'starting', passMs: [], damage: [] };
}
