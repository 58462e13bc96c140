import { readDocument, type ReadOptions, type StoredDocument } from '@gpu/report/files';
import fleet from '../schema/fleet.schema.json';
import roster from '../schema/roster.schema.json';
import type { Fleet } from './fleet.js';

/** The nodes that were asked for a report. Without it, a node that left no file would go unnoticed. */
export interface Roster {
  schemaVersion: 1;
  kind: 'roster';
  /** `reason` says why a node has no report; `unknown` that Slurm has no such node. */
  nodes: { name: string; reason?: string; unknown?: boolean }[];
}

/** Like `readDocument` of `@gpu/report/files`, and also reads a saved fleet report or a folder's roster. */
export function readFleetDocument(
  path: string,
  options: Pick<ReadOptions, 'needsEvidence'> = {},
): Promise<StoredDocument<{ fleet: Fleet; roster: Roster }>> {
  return readDocument<{ fleet: Fleet; roster: Roster }>(path, {
    ...options,
    otherSchemas: { fleet, roster },
  });
}
