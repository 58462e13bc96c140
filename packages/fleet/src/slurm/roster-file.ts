import { join } from 'node:path';
import { InputError } from '@gpu/core';
import { writeAtomic } from '@gpu/core/files';
import { renderJson } from '@gpu/report';
import type { Roster } from '../roster.js';
import { readFleetDocument } from '../stored.js';

/** No node's name starts with an underscore, and `cp *.json` takes the roster along. */
const ROSTER_FILE = '_roster.json';

/** The nodes of a folder's roster; none if it has no roster. */
async function readRoster(folder: string): Promise<Roster['nodes']> {
  const path = join(folder, ROSTER_FILE);
  try {
    const stored = await readFleetDocument(path);
    if (stored.type === 'roster') return stored.document.nodes;
  } catch (error) {
    if (error instanceof InputError && error.code === 'file-not-found') return [];
    throw error;
  }
  throw new InputError('invalid-report', `${path} is not a roster of nodes`);
}

/** Adds nodes to a folder's roster or updates them. A name that Slurm did not know stays only while it is asked for. */
export async function updateRoster(folder: string, nodes: Roster['nodes']): Promise<void> {
  const earlier = (await readRoster(folder)).filter((node) => !node.unknown);
  const merged = new Map([...earlier, ...nodes].map((node) => [node.name, node]));
  const roster: Roster = { schemaVersion: 1, kind: 'roster', nodes: [...merged.values()] };
  await writeAtomic(join(folder, ROSTER_FILE), renderJson(roster));
}
