import { printable } from './terminal.js';

/** HTML or XML that is safe to put in a page as it is. Made by {@link markup}. */
export class Markup {
  constructor(private readonly source: string) {}

  toString(): string {
    return this.source;
  }
}

/** What {@link markup} takes in a `${}`. False, null and undefined give nothing. */
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

function serialize(content: Content): string {
  if (content === false || content === null || content === undefined) return '';
  if (content instanceof Markup) return content.toString();
  if (typeof content === 'object') return content.map(serialize).join('');
  return printable(String(content)).replace(/[&<>"']/g, (character) => ENTITIES[character]!);
}

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** A template tag for HTML, SVG and XML that escapes every value but other markup. Quote your attributes. */
export function markup(strings: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(strings.reduce((source, string, at) => source + serialize(values[at - 1]) + string));
}

/** Text that may wrap after any comma, so that a long list of numbers is not broken inside one. */
export function wrappable(text: string): Content {
  return text.split(/(?<=,)(?=\d)/).map((part, at) => (at > 0 ? markup`<wbr>${part}` : part));
}
