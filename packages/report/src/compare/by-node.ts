/** A comparison of two folders for people: by cause, and on a page also by node. */
import { groupBy } from '@gpu/core';
import { nodeSections, type NodeNote } from '../by-node/causes.js';
import { renderNodesPage } from '../by-node/page.js';
import type { Outline, Section } from '../outline.js';
import { worstStatus, type Status } from '../status.js';
import { EFFECTS, type Change, type Comparison } from './comparison.js';

/** How each effect is shown. */
export const WORDING: Record<Change['effect'], { title: string; one: string; status: Status }> = {
  regression: { title: 'Regressions', one: 'regression', status: 'fail' },
  inconclusive: { title: 'Inconclusive', one: 'inconclusive result', status: 'inconclusive' },
  change: { title: 'Other changes', one: 'other change', status: 'warn' },
  improvement: { title: 'Improvements', one: 'improvement', status: 'pass' },
};

/** Within an effect, worst first. `unproved` is a check that is now skipped or not run. */
const SORTS = ['setup', 'verdict', 'policy', 'capacity', 'unproved', 'value', 'performance'] as const;

/** How a change is named among others, and said in a row. */
function wordsOf(
  change: Change,
): Pick<NodeNote, 'cause' | 'check' | 'text'> & { sort: (typeof SORTS)[number] } {
  const { kind, what, check, old, new: now } = change;
  const detail = change.detail ? ` (${change.detail})` : '';
  if (kind === 'verdict' && (now === 'not run' || now === 'skip')) {
    return { sort: 'unproved', cause: 'checks not run', text: `${what} went from ${old} to ${now}${detail}` };
  }
  const name = check === undefined ? what : what.slice(check.length + 1);
  const moved = old === now ? `is still ${now}` : `${name && 'went '}from ${old} to ${now}`;
  const cause = kind === 'performance' ? `speed in ${check}` : old === now ? `unchanged ${what}` : what;
  return { sort: kind, cause, check, text: `${name} ${moved}${detail}`.trim() };
}

function notesOf({ changes }: Comparison): NodeNote[] {
  return changes.flatMap((change) => {
    const { effect, advice, nodes = [], device = null } = change;
    const { sort, ...words } = wordsOf(change);
    const rank = EFFECTS.indexOf(effect) * SORTS.length + SORTS.indexOf(sort);
    const { status, title: heading } = WORDING[effect];
    return nodes.map((node) => ({ heading, node, device, status, label: effect, rank, advice, ...words }));
  });
}

export function sectionsByCause(comparison: Comparison): Section[] {
  return nodeSections(notesOf(comparison), 'change');
}

export function pageByNode(comparison: Comparison, outline: Omit<Outline, 'sections'>): string {
  const notes = notesOf(comparison);
  const byNode = groupBy(notes, ({ node }) => node);
  return renderNodesPage({
    outline: { ...outline, sections: [{ title: 'Notes', lines: comparison.notes }] },
    nodes: comparison.nodes!.map(({ name, model, driver }) => ({
      name,
      status: worstStatus(byNode.get(name)?.map(({ status }) => status) ?? []),
      about: [model, driver && `driver ${driver}`].filter(Boolean).join(', '),
    })),
    notes,
    labels: { fail: 'regression', warn: 'change', pass: 'improvement', skip: 'unchanged' },
    legend: 'The round ones have a regression, or are inconclusive.',
    nothing: 'Nothing changed on this node.',
  });
}
