import { formatCount } from '@gpu/core';
import type { DocumentKind, Table } from '@gpu/report';
import schema from '../schema/roster.schema.json';

/**
 * The nodes that were asked for a report. Without it, a node that left no file would go unnoticed.
 * @schema roster
 */
export interface Roster {
  schemaVersion: 1;
  kind: 'roster';
  /** `reason` says why a node has no report; `unknown` that Slurm has no such node. */
  nodes: { name: string; reason?: string; unknown?: boolean }[];
}

function table({ nodes }: Roster): Table {
  return {
    columns: ['node', 'known to Slurm', 'why it has no report'],
    rows: nodes.map(({ name, unknown, reason }) => [name, !unknown, reason ?? null]),
  };
}

export const rosterKind: DocumentKind<Roster> = {
  name: 'roster',
  schema,
  outline: (roster) => ({
    title: `Roster of ${formatCount(roster.nodes.length, 'node')}`,
    sections: [
      { table: table(roster) },
      {
        lines: [
          'These nodes were asked for a report. For their verdicts, run gpu fleet merge on the folder.',
        ],
      },
    ],
  }),
  table,
  exitStatus: ({ nodes }) => (nodes.some(({ reason }) => reason) ? 1 : 0),
};
