import type { Status } from './status.js';

/** How text for a terminal is laid out. */
export interface TextOptions {
  /** Use ANSI colours. Default false. */
  colour?: boolean;
  /** The terminal's columns, to wrap prose at. By default nothing is wrapped, so that `grep` finds whole lines. */
  width?: number;
}

/* oxlint-disable no-control-regex -- control characters are what these find */
const COLOUR_CODE = /\x1b\[[0-9;]*m/g;
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]/g;
/* oxlint-enable no-control-regex */

/** Text with its colour codes dropped, and other control characters but tab and newline spelt out as `\x1b`. */
export function printable(text: string): string {
  return text
    .replace(COLOUR_CODE, '')
    .replace(/\r\n/g, '\n')
    .replace(CONTROL, (character) => {
      const code = character.charCodeAt(0);
      return code < 256 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16)}`;
    });
}

/** Someone else's text as one line that cannot move the cursor, recolour or retitle a terminal. */
export function terminalSafe(text: string): string {
  return printable(text).replace(/[\t\n]+/g, ' ');
}

const STYLE_CODES = { bold: 1, dim: 2, pass: 32, warn: 33, fail: 31, error: 31, inconclusive: 35, skip: 2 };

/** Text in a verdict's colour, bold or dim, if `options` ask for colour. */
export function paint(
  text: string,
  style: Status | 'bold' | 'dim' | undefined,
  options: TextOptions,
): string {
  return options.colour && style && text ? `\x1b[${STYLE_CODES[style]}m${text}\x1b[0m` : text;
}

const ZERO_WIDTH = /[\u0300-\u036f]|[\u200b-\u200f]|[\u20d0-\u20ff]|[\ufe00-\ufe0f]/gu;
const DOUBLE_WIDTH =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\u{1f300}-\u{1faff}\u{20000}-\u{3fffd}]/gu;

/** The terminal columns that text takes. */
export function displayWidth(text: string): number {
  return text.replace(ZERO_WIDTH, '').replace(DOUBLE_WIDTH, '  ').length;
}

/** Narrower than this, wrapped prose is harder to read than a line that overflows. */
const MIN_WRAP_COLUMNS = 24;

/** Safe lines of at most `columns`, broken at spaces. A longer word, such as a path, stays whole. */
export function wrap(text: string, columns = Infinity): string[] {
  const lines = printable(text).replaceAll('\t', '  ').trimEnd().split('\n');
  if (columns < MIN_WRAP_COLUMNS) return lines;
  return lines.flatMap((line) => {
    if (displayWidth(line) <= columns) return [line];
    const [first = '', ...words] = line.split(' ');
    const wrapped = [first];
    for (const word of words) {
      const longer = `${wrapped.at(-1)} ${word}`;
      if (displayWidth(longer) > columns) wrapped.push(word);
      else wrapped[wrapped.length - 1] = longer;
    }
    return wrapped;
  });
}
