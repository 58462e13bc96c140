import stringify from 'json-stringify-pretty-compact';

const MAX_LINE_LENGTH = 120;

/**
 * A document as indented JSON that ends in a newline. What is short, such as a table's row, takes one line. All
 * but ASCII is escaped, so that the file survives any change of encoding and is several times quicker to decode.
 */
export function renderJson(document: unknown): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${stringify(document, { maxLength: MAX_LINE_LENGTH }).replace(/[\x7f-\uffff]/g, escape)}\n`;
}
