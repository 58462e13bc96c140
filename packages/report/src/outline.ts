import type { Plot } from './plot/plot.js';
import type { Status } from './status.js';
import type { Table } from './table.js';

/** A label and its value. */
export type Fact = [label: string, value: string];

/** One part of an {@link Outline}. Its members are shown in the order below; one with none is left out. */
export interface Section {
  title?: string;
  /** Sentences, each on its own line. */
  lines?: string[];
  facts?: Fact[];
  /** Only a page shows it, so put its figures in `table` too. */
  plot?: Plot;
  table?: Table;
  /** Bulk for look-up: a page folds it away, and text and Markdown leave it out. */
  appendix?: boolean;
}

/** A document for people as plain data, which `renderOutline` turns into text, Markdown or a page. */
export interface Outline {
  title: string;
  /** The answer, in one sentence. Text ends with it, and also begins with it when it is `urgent`. */
  verdict?: { status: Status; text: string; urgent?: boolean };
  facts?: Fact[];
  sections: Section[];
}

const HEADLINES: Record<Status, string> = {
  fail: 'FAIL',
  error: 'FAIL',
  inconclusive: 'INCONCLUSIVE',
  warn: 'PASS',
  pass: 'PASS',
  skip: 'NOTHING CHECKED',
};

/**
 * An outline's verdict, such as `FAIL: 1 failed, 13 passed`. It says when the device was emulated, and a run that
 * checked nothing has the colour of a warning. `headline` replaces the first word, and an empty one leaves it out.
 */
export function verdictLine(
  status: Status,
  text: string,
  { emulated, headline = HEADLINES[status] }: { emulated?: boolean; headline?: string } = {},
): { status: Status; text: string } {
  const caveat = emulated ? ' (emulated: this says nothing about a real GPU)' : '';
  return {
    status: status === 'skip' ? 'warn' : status,
    text: `${headline && `${headline}: `}${text}${caveat}`,
  };
}

/** The sections that have something to show, on a page or elsewhere. */
export function shownSections(sections: Section[], onPage: boolean): Section[] {
  return sections.filter(({ lines, facts, plot, table, appendix }) => {
    const written = lines?.length || facts?.length || table?.rows.length;
    return onPage ? written || plot : written && !appendix;
  });
}
