import type { Report } from '@gpu/report';
import type { Statement } from './trace/statements.js';
import type { Trace } from './trace/trace.js';

/** A typical run of a scenario, and what follows from it. */
export interface Timeline extends Trace {
  name: string;
  /** Each pair of launches that had blocks on the device at once, and for how long. */
  overlaps: { launches: [string, string]; overlapMs: number }[];
  /** The policy seen. A disturbed run shows none. */
  statements: Statement[];
}

/**
 * What `gpu coop` stores: a report like that of `gpu check`. That of a scenario has its timeline too, unless it
 * was skipped.
 * @schema coop
 */
export interface CoopReport extends Report {
  timeline?: Timeline;
}
