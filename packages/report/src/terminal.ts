// Its later majors start ICU's segmenter as they load, which takes half as long as starting Node.
import stringWidth from 'string-width';
import wordWrap from 'word-wrap';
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

/** Narrower than this, wrapped prose is harder to read than a line that overflows. */
const MIN_WRAP_COLUMNS = 24;

/** Safe lines of at most `columns`, broken at spaces. A longer word, such as a path, stays whole. */
export function wrap(text: string, columns = Infinity): string[] {
  const lines = printable(text).replaceAll('\t', '  ').trimEnd().split('\n');
  if (columns < MIN_WRAP_COLUMNS) return lines;
  const options = { width: columns, indent: '', trim: true };
  return lines.flatMap((line) => (line.length <= columns ? line : wordWrap(line, options).split('\n')));
}

/** The columns that text takes. Plain ASCII skips the library, whose pattern for emoji takes a millisecond to compile. */
export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}
