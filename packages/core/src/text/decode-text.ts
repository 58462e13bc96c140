import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { InputError } from '../errors.js';

const EXAMINED_CHARACTERS = 512;
/** The only NULs in a text file are the single ones that UTF-16 with no byte order mark has between its letters. */
const BINARY = /\0(\0|[^\0]{3})/;
const SINGLE_NUL = /\0(?<!\0\0)(?!\0)/g;

/**
 * Text as people save it, with every line ending as `\n`. It is UTF-8, unless a byte order mark says UTF-16. In
 * any other encoding, only ASCII is kept. Binary data throws `not-text`, and `name` is what the error calls it.
 */
export function decodeText(bytes: Uint8Array, name = 'the input'): string {
  const text = legacyHookDecode(bytes);
  if (BINARY.test(text.slice(0, EXAMINED_CHARACTERS))) {
    throw new InputError('not-text', `${name} is binary data, not text`);
  }
  return text.includes('\r') || text.includes('\0')
    ? text.replace(SINGLE_NUL, '').replace(/\r\n?/g, '\n')
    : text;
}
