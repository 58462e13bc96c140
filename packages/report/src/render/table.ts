import { requireOneOf } from '@gpu/core';
import { csvFormatValue, dsvFormat, tsvFormatValue } from 'd3-dsv';
import { markup, wrappable, type Markup } from '../markup.js';
import {
  cellStatus,
  cellText,
  cellValue,
  columnTitle,
  rightAligned,
  type Cell,
  type Table,
} from '../table.js';
import { paint, printable, terminalSafe, widthOf, wrap, type TextOptions } from '../terminal.js';
import { escapeMarkdown } from './markdown.js';

const GAP = '  ';

/** The header and each row, with the columns aligned. A row whose last cell is wrapped has several lines. */
export function tableText(table: Table, options: TextOptions): string[] {
  const right = rightAligned(table);
  const texts = [table.columns.map(columnTitle), ...table.rows].map((row) =>
    table.columns.map((_, at) => terminalSafe(cellText(row[at]))),
  );
  const widths = table.columns.map((_, at) =>
    texts.reduce((max, row) => Math.max(max, widthOf(row[at]!)), 0),
  );
  const last = widths.length - 1;
  const indent = widths.slice(0, last).reduce((sum, width) => sum + width + GAP.length, 0);
  return texts.map((row, line) =>
    row
      .map((text, at) => {
        const style = line === 0 ? 'bold' : cellStatus(table.rows[line - 1]![at]);
        const padding = ' '.repeat(widths[at]! - widthOf(text));
        if (right[at]) return padding + paint(text, style, options);
        if (at < last) return paint(text, style, options) + padding;
        return wrap(text, (options.width ?? Infinity) - indent)
          .map((part) => paint(part, style, options))
          .join(`\n${' '.repeat(indent)}`);
      })
      .join(GAP)
      .trimEnd(),
  );
}

const semicolons = dsvFormat(';');

function csvField(cell: Cell | undefined): string {
  const value = cellValue(cell);
  if (typeof value !== 'string') return String(value ?? '');
  // A spreadsheet runs text that starts like a formula, even in quotes; an apostrophe keeps it text.
  const text = printable(value).replace(/^(?=\s*[=+\-@]|\t)/, "'");
  // A spreadsheet may also split at semicolons or tabs, so a field that has one is quoted too.
  if (text.includes(';')) return semicolons.formatValue(text);
  return text.includes('\t') ? tsvFormatValue(text) : csvFormatValue(text);
}

function tableCsv({ columns, rows }: Table): string[] {
  return [columns.map(columnTitle), ...rows].map((row) => columns.map((_, at) => csvField(row[at])).join());
}

function tableMarkdown(table: Table): string[] {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const row = (cells: Cell[]): string =>
    line(table.columns.map((_, at) => escapeMarkdown(cellText(cells[at]))));
  return [
    row(table.columns.map(columnTitle)),
    line(rightAligned(table).map((right) => (right ? '---:' : '---'))),
    ...table.rows.map(row),
  ];
}

/** Longer text may break anywhere, so that a mangled name or a path does not widen the page. */
const PROSE_LENGTH = 32;
/** With more text than this across a row, a phone shows each row as a card. Columns of numbers scroll instead. */
const CARD_LENGTH = 30;

function needsCards({ columns, rows }: Table, right: boolean[]): boolean {
  const textLength = (row: Cell[]): number =>
    row.reduce<number>((sum, cell, at) => sum + (right[at] ? 0 : cellText(cell).length), 0);
  return columns.length > 2 && rows.some((row) => textLength(row) > CARD_LENGTH);
}

/** A table for a page. It fits a phone, or scrolls sideways, by keyboard too; `label` names it to a screen reader. */
export function tableMarkup(table: Table, label = 'Table'): Markup {
  const right = rightAligned(table);
  const cards = needsCards(table, right);
  const head = table.columns.map(
    (column, at) =>
      markup`<th scope="col"${right[at] && markup` class="number"`}>${columnTitle(column)}</th>`,
  );
  const cell = (content: Cell | undefined, at: number): Markup => {
    const text = cellText(content);
    const status = cellStatus(content);
    const kind = right[at] ? 'number' : text.length > PROSE_LENGTH && 'prose';
    const plain = kind === 'prose' ? wrappable(text) : text;
    const shown = status && text ? markup`<span class="badge ${status}">${plain}</span>` : plain;
    const label = cards && markup` data-label="${columnTitle(table.columns[at]!)}"`;
    return markup`<td${kind && markup` class="${kind}"`}${label}>${shown}</td>`;
  };
  const body = table.rows.map((row) => markup`<tr>${table.columns.map((_, at) => cell(row[at], at))}</tr>\n`);
  return markup`<div class="scroll" role="group" aria-label="${label}" tabindex="0"><table${cards && markup` class="cards"`}>
<thead><tr>${head}</tr></thead>
<tbody>${body}</tbody></table></div>`;
}

const LINES = { text: tableText, csv: tableCsv, markdown: tableMarkdown };

/** A table as aligned text, CSV or Markdown, ending in a newline. Its cells stay text in each. */
export function renderTable(
  table: Table,
  format: 'text' | 'csv' | 'markdown' = 'text',
  options: TextOptions = {},
): string {
  return `${LINES[requireOneOf('format', format, ['text', 'csv', 'markdown'])](table, options).join('\n')}\n`;
}
