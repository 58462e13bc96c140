import { readDocument, type ReadOptions, type StoredDocument } from '@gpu/report/files';
import type { Fleet } from './fleet.js';
import { fleetKind } from './render/fleet.js';
import { rosterKind, type Roster } from './roster.js';

/** Like `readDocument` of `@gpu/report/files`, and also reads a saved fleet report or a folder's roster. */
export function readFleetDocument(
  path: string,
  options: Pick<ReadOptions, 'needsEvidence'> = {},
): Promise<StoredDocument<{ fleet: Fleet; roster: Roster }>> {
  return readDocument<{ fleet: Fleet; roster: Roster }>(path, {
    ...options,
    otherSchemas: { fleet: fleetKind.schema, roster: rosterKind.schema },
  });
}
