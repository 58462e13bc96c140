import { shownSections, type Fact, type Outline } from '../outline.js';
import { paint, terminalSafe, widthOf, wrap, type TextOptions } from '../terminal.js';
import { renderTable } from './table.js';

/** Labels in one column and their values, wrapped, in another. */
export function factLines(facts: Fact[], indent: string, options: TextOptions): string[] {
  const labels = facts.map(([label]) => terminalSafe(label));
  const width = Math.max(...labels.map(widthOf)) + 2;
  return facts.flatMap(([, value], at) =>
    wrap(value, (options.width ?? Infinity) - indent.length - width).map((line, number) => {
      const label = number === 0 ? labels[at]! : '';
      return indent + paint(label, 'dim', options) + ' '.repeat(width - widthOf(label)) + line;
    }),
  );
}

export function outlineText({ title, verdict, facts = [], sections }: Outline, options: TextOptions): string {
  const heading = (text: string): string => paint(terminalSafe(text), 'bold', options);
  const answer = verdict
    ? wrap(verdict.text, options.width).map((line) => paint(line, verdict.status, options))
    : [];
  const blocks = [[heading(title), ...(verdict?.urgent ? answer : []), ...factLines(facts, '', options)]];
  for (const section of shownSections(sections, false)) {
    const indent = section.title ? '  ' : '';
    const width = (options.width ?? Infinity) - indent.length;
    const table = section.table?.rows.length ? renderTable(section.table, 'text', { ...options, width }) : '';
    const body = [
      ...(section.lines ?? []).flatMap((line) => wrap(line, width)),
      ...factLines(section.facts ?? [], '', { ...options, width }),
      ...table.split('\n').slice(0, -1),
    ];
    blocks.push([...(section.title ? [heading(section.title)] : []), ...body.map((line) => indent + line)]);
  }
  // A terminal shows the end of long output, so here the verdict comes last.
  if (verdict) blocks.push(answer);
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
