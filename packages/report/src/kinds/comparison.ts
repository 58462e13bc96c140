import { compressNodes, formatCount, groupBy } from '@gpu/core';
import schema from '../../schema/comparison.schema.json';
import { pageByNode, sectionsByCause, WORDING } from '../compare/by-node.js';
import { comparisonExitStatus, EFFECTS, type Change, type Comparison } from '../compare/comparison.js';
import { knownFacts } from '../identity.js';
import type { DocumentKind } from '../kind.js';
import type { Fact, Outline, Section } from '../outline.js';
import { renderDocument, type ReportFormat } from '../render/document.js';
import type { TestCase, TestSuite } from '../render/junit.js';
import { renderOutline } from '../render/outline.js';
import type { Cell } from '../table.js';
import type { TextOptions } from '../terminal.js';

const COLUMNS = ['effect', 'kind', 'where', 'what', 'old', 'new', 'detail', 'advice'] as const;
/** A longer name, as a C++ kernel has, goes last, where it cannot push the figures out of view. */
const WIDEST_FIRST_COLUMN = 80;

function nodesWith(changes: Change[], effect: Change['effect']): Set<string> {
  return new Set(changes.flatMap((change) => (change.effect === effect && change.nodes) || []));
}

function verdict({
  changes,
  compared,
  sameKindOfDevice,
  nodes,
}: Comparison): NonNullable<Outline['verdict']> {
  const present = EFFECTS.filter((effect) => changes.some((change) => change.effect === effect));
  const counts = present.map((effect) => {
    const count = formatCount(
      changes.filter((change) => change.effect === effect).length,
      WORDING[effect].one,
    );
    return nodes ? `${count} on ${formatCount(nodesWith(changes, effect).size, 'node')}` : count;
  });
  const worst = present[0] === 'regression' || present[0] === 'inconclusive' ? present[0] : undefined;
  const scope = `${formatCount(compared, 'verdict or figure', 'verdicts and figures')} compared`;
  const kinds = sameKindOfDevice ? '' : ', on different kinds of device';
  return {
    status: worst ? WORDING[worst].status : sameKindOfDevice ? 'pass' : 'warn',
    text: `${worst?.toUpperCase() ?? 'NO REGRESSION'}: ${counts.join(', ') || 'no change'} (${scope}${kinds})`,
  };
}

function effectSection(effect: Change['effect'], all: Change[]): Section {
  const { title, status } = WORDING[effect];
  const changes = all.filter((change) => change.effect === effect);
  const detailed = changes.some((change) => change.detail);
  const wide = changes.some((change) => change.where.length > WIDEST_FIRST_COLUMN);
  const placed = <T>(where: T, rest: T[]): T[] => (wide ? [...rest, where] : [where, ...rest]);
  const rows = changes.map((change) =>
    placed<Cell>(change.where, [
      change.what,
      change.old,
      effect === 'change' ? change.new : { value: change.new, status },
      ...(detailed ? [change.detail ?? null] : []),
    ]),
  );
  const columns = placed('where', ['what', 'old', 'new', ...(detailed ? ['detail'] : [])]);
  return { title, table: { columns, rows } };
}

function heading(comparison: Comparison): Omit<Outline, 'sections'> {
  const { changes } = comparison;
  const behind = changes.filter((change) => change.effect === 'change' && change.old === change.new);
  return {
    title: 'GPU comparison',
    verdict: verdict(comparison),
    facts: [
      ['old', comparison.old],
      ['new', comparison.new],
      ...knownFacts([
        ['regressed', compressNodes(nodesWith(changes, 'regression'))],
        ['not upgraded', compressNodes(nodesWith(behind, 'change'))],
      ]),
    ],
  };
}

function sectionsByEffect({ changes }: Comparison): Section[] {
  const advised = changes.filter(({ advice }) => advice);
  const facts = [...groupBy(advised, ({ what, advice }) => `${what}\n${advice}`).values()].map(
    (same): Fact => [same[0]!.what, `${same.map(({ where }) => where).join(', ')}: ${same[0]!.advice}`],
  );
  return EFFECTS.map((effect) => effectSection(effect, changes)).toSpliced(2, 0, {
    title: 'What to try',
    facts,
  });
}

function outline(comparison: Comparison): Outline {
  const sections = (comparison.nodes ? sectionsByCause : sectionsByEffect)(comparison);
  return { ...heading(comparison), sections: [{ lines: comparison.notes }, ...sections] };
}

function testSuites(comparison: Comparison): TestSuite[] {
  const cases = comparison.changes.map((change): TestCase => ({
    name: `${change.where} ${change.what}`,
    status: WORDING[change.effect].status,
    message: `${change.old} -> ${change.new}`,
    details: change.detail,
  }));
  const { status, text } = verdict(comparison);
  const overall = { name: 'no regression', status, message: text, details: comparison.notes.join('\n') };
  return [{ name: 'compare', cases: [overall, ...cases] }];
}

/** What changed between two runs. */
export const comparisonKind: DocumentKind<Comparison> = {
  name: 'comparison',
  schema,
  outline,
  formats: {
    html: (comparison) =>
      comparison.nodes
        ? pageByNode(comparison, heading(comparison))
        : renderOutline(outline(comparison), 'html'),
  },
  table: ({ changes }) => ({
    columns: [...COLUMNS],
    rows: changes.map((change) => COLUMNS.map((column) => change[column] ?? null)),
  }),
  exitStatus: comparisonExitStatus,
  testSuites,
};

/** A comparison as a whole file in the given format. */
export function renderComparison(
  comparison: Comparison,
  format: ReportFormat = 'text',
  options: TextOptions = {},
): string {
  return renderDocument(comparisonKind, comparison, format, options);
}
