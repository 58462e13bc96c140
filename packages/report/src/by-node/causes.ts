/** What was found on many nodes, grouped so that forty nodes with one cause cannot bury two with another. */
import { compressNodes, formatCount, formatRanges, groupBy } from '@gpu/core';
import type { Fact, Section } from '../outline.js';
import type { Status } from '../status.js';
import type { Cell, Table } from '../table.js';

/** One finding or change on one node. */
export interface NodeNote {
  /** The heading that it goes under, such as `Needs attention`. Headings come in the order of their ranks. */
  heading: string;
  node: string;
  device: number | null;
  status: Status;
  /** The word for its status, where that is another, such as `regression`. */
  label?: string;
  /** A few words that are the same for all notes of one cause, such as `health.memory`. */
  cause: string;
  /** Causes of a lower rank come first, and within a rank those of fewer nodes. */
  rank: number;
  check?: string;
  text: string;
  advice?: string;
}

/** The nodes that have one text for the same GPUs. */
interface Row {
  nodes: string[];
  gpus: string;
  text: string;
}

/** The notes that share a cause. */
export interface Cause {
  /** The first, which stands for the others. */
  first: NodeNote;
  nodes: string[];
  rows: Row[];
  /** Each piece of advice, with the nodes that it was given for. */
  advice: [text: string, nodes: string[]][];
}

/** With more rows than this, text shows only a cause's first, and a page folds the cause away. */
export const FEW_ROWS = 8;
/** A node's texts or checks get a row each if there are no more than this. */
const FEW_TEXTS = 2;
/** A longer list of nodes goes in the last column, where it widens no other row. */
const MAX_NODES_WIDTH = 32;

const nodesOf = (notes: NodeNote[]): string[] => [...new Set(notes.map(({ node }) => node))];
const gpusOf = (notes: NodeNote[]): string =>
  formatRanges(
    notes.flatMap(({ device }) => device ?? []),
    ',',
  );

function rowsOf(notes: NodeNote[]): Row[] {
  const ofNodes = [...groupBy(notes, ({ node }) => node)].flatMap(([node, own]) => {
    const byText = [...groupBy(own, ({ text }) => text)];
    if (byText.length <= FEW_TEXTS) return byText.map(([text, same]) => ({ node, gpus: gpusOf(same), text }));
    const [text, same] = byText[0]!;
    const gpus = gpusOf(own);
    const place = gpusOf(same) === gpus ? '' : `on GPU ${gpusOf(same)}, `;
    return { node, gpus, text: `${text} (${place}and ${byText.length - 1} more like it)` };
  });
  return [...groupBy(ofNodes, ({ gpus, text }) => `${gpus}\n${text}`).values()].map((same) => ({
    ...same[0]!,
    nodes: same.map(({ node }) => node),
  }));
}

/** One check can fail in several ways, and its advice tells them apart unless each node has advice of its own. */
function splitByAdvice(notes: NodeNote[]): NodeNote[][] {
  const parts = [...groupBy(notes, ({ advice }) => advice).values()];
  return parts.length > FEW_ROWS ? [notes] : parts;
}

/** After a hang or a deadline, each check that was left says the same. One note then stands for them. */
function joinChecks(notes: readonly NodeNote[]): NodeNote[] {
  const alike = groupBy(notes, ({ node, device, status, text, advice }) =>
    [node, device, status, text, advice].join('\n'),
  );
  return [...alike.values()].flatMap((same) => {
    const [first, ...others] = new Set(same.map(({ check }) => check));
    if (first === undefined || others.length < FEW_TEXTS) return same;
    const text = `${first} and ${others.length} more checks: ${same[0]!.text}`;
    return { ...same[0]!, cause: 'several checks', check: undefined, text };
  });
}

/** Worst first. The notes of a cause keep their order, so the worst of them should come first too. */
function causesOf(notes: readonly NodeNote[]): Cause[] {
  return [...groupBy(joinChecks(notes), ({ status, rank, cause }) => `${status} ${rank} ${cause}`).values()]
    .flatMap(splitByAdvice)
    .map((same): Cause => ({
      first: same[0]!,
      nodes: nodesOf(same),
      rows: rowsOf(same),
      advice: [...groupBy(same, ({ advice }) => advice)].flatMap(([text, own]) =>
        text ? [[text, nodesOf(own)]] : [],
      ),
    }))
    .sort((a, b) => a.first.rank - b.first.rank || a.nodes.length - b.nodes.length);
}

/** Each heading with its causes, worst first. */
export function causesByHeading(notes: readonly NodeNote[]): [heading: string, causes: Cause[]][] {
  return [...groupBy(causesOf(notes), ({ first }) => first.heading)];
}

/** The causes that are of the same nodes, together and in the place of their worst. */
export function bySameNodes(causes: Cause[]): Cause[][] {
  return [...groupBy(causes, ({ nodes }) => nodes.toSorted().join('\n')).values()];
}

/** The cells for a row's nodes, GPUs and text. */
function rowCells({ nodes, gpus, text }: Row): [string, string, string] {
  const list = compressNodes(nodes);
  const fits = nodes.length === 1 || list.length <= MAX_NODES_WIDTH;
  return fits ? [list, gpus, text] : [formatCount(nodes.length, 'node'), gpus, `${text}; on ${list}`];
}

/** The table with only the columns that have something in them. */
function withoutEmptyColumns({ columns, rows }: Table): Table {
  const kept = columns.map((_, at) => rows.some((row) => row[at] !== null && row[at] !== ''));
  return {
    columns: columns.filter((_, at) => kept[at]),
    rows: rows.map((row) => row.filter((_, at) => kept[at])),
  };
}

function summaryRow({ nodes, first: { node, device, text } }: Cause): Row {
  return { nodes, gpus: '', text: `such as ${node}${device === null ? '' : ` GPU ${device}`}: ${text}` };
}

function causesSection(title: string, causes: Cause[], noun: string): Section {
  const rows = bySameNodes(causes)
    .flat()
    .flatMap((cause) => {
      const { status, label = status, check = null } = cause.first;
      return (cause.rows.length > FEW_ROWS ? [summaryRow(cause)] : cause.rows).map((row): Cell[] => {
        const [nodes, gpus, text] = rowCells(row);
        return [{ value: label, status }, nodes, gpus, check, text];
      });
    });
  return { title, table: withoutEmptyColumns({ columns: ['status', 'node', 'GPU', 'check', noun], rows }) };
}

/** The advice for some causes, each piece with the nodes that it is for. */
function adviceSection(causes: Cause[]): Section {
  const all = causes.flatMap(({ first, advice }) =>
    advice.slice(0, FEW_ROWS).map(([text, nodes]) => ({ about: first.check ?? first.cause, text, nodes })),
  );
  const facts = [...groupBy(all, ({ about, text }) => `${about}\n${text}`).values()].map((same): Fact => [
    same[0]!.about,
    `${compressNodes(same.flatMap(({ nodes }) => nodes))}: ${same[0]!.text}`,
  ]);
  const more = causes.some(({ advice }) => advice.length > FEW_ROWS);
  return {
    title: 'What to try',
    lines: more ? ['The page, JSON and CSV have the advice for every node.'] : [],
    facts,
  };
}

/** The notes for text and Markdown: a table of causes for each heading, and the advice. `noun` heads the column of texts. */
export function nodeSections(notes: readonly NodeNote[], noun: string): Section[] {
  const headed = causesByHeading(notes);
  return [
    ...headed.map(([title, causes]) => causesSection(title, causes, noun)),
    adviceSection(headed.flatMap(([, causes]) => causes)),
  ];
}
