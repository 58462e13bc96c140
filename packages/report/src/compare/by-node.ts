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

/** Within an effect, worst first. */
const KINDS: Change['kind'][] = ['setup', 'verdict', 'policy', 'capacity', 'value', 'performance'];

function notesOf({ changes }: Comparison): NodeNote[] {
  return changes.flatMap((change) => {
    const { effect, kind, what, check, detail, advice, nodes = [], device = null } = change;
    const name = check === undefined ? what : what.slice(check.length + 1);
    const same = change.old === change.new;
    const moved = same ? `is still ${change.new}` : `${name && 'went '}from ${change.old} to ${change.new}`;
    const text = `${name} ${moved}${detail ? ` (${detail})` : ''}`.trim();
    const cause = kind === 'performance' ? `speed in ${check}` : same ? `unchanged ${what}` : what;
    const rank = EFFECTS.indexOf(effect) * KINDS.length + KINDS.indexOf(kind);
    const { status, title: heading } = WORDING[effect];
    return nodes.map((node) => ({
      heading,
      node,
      device,
      status,
      label: effect,
      cause,
      rank,
      check,
      text,
      advice,
    }));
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
