import stringify from 'json-stringify-pretty-compact';

const MAX_LINE_LENGTH = 120;

/** JSON with all but ASCII escaped, so that it survives any change of encoding and is several times quicker to decode. */
export function asciiJson(json: string): string {
  // Nearly all JSON has nothing to escape, and an encoder sees that sooner than a search does.
  if (new TextEncoder().encode(json).length === json.length && !json.includes('\x7f')) return json;
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return json.replace(/[\x7f-\uffff]/g, escape);
}

/** A document as indented JSON, in ASCII, that ends in a newline. What is short, such as a table's row, takes one line. */
export function renderJson(document: unknown): string {
  return `${asciiJson(stringify(document, { maxLength: MAX_LINE_LENGTH }))}\n`;
}
