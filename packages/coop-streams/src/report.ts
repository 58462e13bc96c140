import { deviceRecord, provenance, type Verdict } from '@gpu/check';
import type { Device } from '@gpu/hip-native';
import type { Report, Result } from '@gpu/report';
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

/** A report like that of `gpu check`. That of a scenario has its timeline too, unless it was skipped. */
export interface CoopReport extends Report {
  timeline?: Timeline;
}

export function reportOf({ info }: Device, startedAt: Date, verdicts: [id: string, Verdict][]): Report {
  const results = verdicts.map(([id, verdict]): Result => ({
    id,
    device: info.index,
    measurements: {},
    ...verdict,
  }));
  return { schemaVersion: 1, ...provenance(startedAt), devices: [deviceRecord(info)], results };
}
