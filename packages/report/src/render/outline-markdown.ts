import { shownSections, type Fact, type Outline } from '../outline.js';
import { escapeMarkdown } from './markdown.js';
import { renderTable } from './table.js';

function factList(facts: Fact[] = []): string {
  return facts.map(([label, value]) => `- **${escapeMarkdown(label)}:** ${escapeMarkdown(value)}`).join('\n');
}

export function outlineMarkdown({ title, verdict, facts, sections }: Outline): string {
  const blocks = [
    `# ${escapeMarkdown(title)}`,
    verdict && `**${escapeMarkdown(verdict.text)}**`,
    factList(facts),
    ...shownSections(sections, false).flatMap((section) => [
      section.title && `## ${escapeMarkdown(section.title)}`,
      ...(section.lines ?? []).map(escapeMarkdown),
      factList(section.facts),
      section.table?.rows.length && renderTable(section.table, 'markdown').trimEnd(),
    ]),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
