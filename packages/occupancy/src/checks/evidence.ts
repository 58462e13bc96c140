// The tables that let a reader of the report work out why a count was not as expected.
import { formatRanges } from '@gpu/core';
import { tableOf, type Evidence } from '@gpu/report';
import type { Topology } from '../device/topology.js';
import type { Tally } from './tally.js';

/** A topology as a check's evidence, with a row for each group. Dies and pools are numbered in the order of their first units. */
export function topologyEvidence({
  groups,
  dies,
  pools,
}: Pick<Required<Topology>, 'groups' | 'dies' | 'pools'>): Evidence {
  const rows = groups.map((units, group) => [
    ...[dies, pools].map((sets) => sets.findIndex((set) => set.includes(units[0]!))),
    group,
    units.length,
    formatRanges(units),
  ]);
  return { title: 'Topology', table: { columns: ['Die', 'Pool', 'Group', 'Units', 'Unit ids'], rows } };
}

export function talliesEvidence(cases: { name: string; tallies: Tally[] }[]): Evidence {
  const counts = cases.flatMap(({ name, tallies }) => tallies.map((tally) => ({ name, ...tally })));
  const table = tableOf(counts, {
    Case: ({ name }) => name,
    Counted: ({ count }) => count,
    'In one launch': ({ inOneLaunch }) => inOneLaunch,
    Units: ({ units }) => units,
    'Fewest on a unit': ({ fewest }) => fewest,
    Most: ({ most }) => most,
    'Stood still': ({ disturbed }) => (disturbed ? 'yes' : 'no'),
  });
  return { title: 'Each count', table };
}
