import { markup, wrappable, type Markup } from '../markup.js';
import { shownSections, type Fact, type Outline, type Section } from '../outline.js';
import { plotMarkup } from '../plot/figure.js';
import { tableMarkup } from './table.js';

export function factsMarkup(facts: Fact[] = []): Markup | false {
  const items = facts.map(([label, value]) => markup`<dt>${label}</dt><dd>${wrappable(value)}</dd>`);
  return items.length > 0 && markup`<dl>${items}</dl>\n`;
}

function sectionMarkup({ title, lines, facts, plot, table, appendix }: Section): Markup {
  const body = [
    lines?.map((line) => markup`<p>${line}</p>\n`),
    factsMarkup(facts),
    plot && plotMarkup(plot),
    table && table.rows.length > 0 && tableMarkup(table, title),
  ];
  return appendix
    ? markup`<details><summary>${title ?? 'More'}</summary>${body}</details>\n`
    : markup`<section>${title && markup`<h2>${title}</h2>`}${body}</section>\n`;
}

/** An outline without its title, for a page that has more in it. */
export function outlineMarkup({ verdict, facts, sections }: Omit<Outline, 'title'>): Markup {
  return markup`${verdict && markup`<p class="verdict ${verdict.status}">${verdict.text}</p>`}
${factsMarkup(facts)}${shownSections(sections, true).map(sectionMarkup)}`;
}
