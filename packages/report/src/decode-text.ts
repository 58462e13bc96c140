import { InputError } from './input-error.js';

const SNIFFED_BYTES = 512;

function wideEncoding(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a byte order mark, mostly ASCII text in UTF-16 has a zero in every other byte.
  const head = bytes.subarray(0, SNIFFED_BYTES);
  const zeros = (parity: number): number => head.filter((byte, at) => !byte && at % 2 === parity).length;
  if (zeros(0) === 0 && zeros(1) > head.length / 4) return 'utf-16le';
  if (zeros(1) === 0 && zeros(0) > head.length / 4) return 'utf-16be';
  return undefined;
}

function decodeNarrow(bytes: Uint8Array): string {
  // Streaming drops a character that was cut in two at the end, but is several times slower.
  const stream = (bytes.at(-1) ?? 0) >= 0x80;
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream });
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/**
 * Text as people save it (UTF-8, UTF-16 or Windows-1252, with or without a byte order mark), with every
 * line ending as `\n`. Binary data throws `not-text`; `name` is what the error calls it.
 */
export function decodeText(bytes: Uint8Array, name = 'the input'): string {
  const encoding = wideEncoding(bytes);
  const text = encoding ? new TextDecoder(encoding).decode(bytes) : decodeNarrow(bytes);
  if (text.slice(0, SNIFFED_BYTES).includes('\0')) {
    throw new InputError('not-text', `${name} is binary data, not text`);
  }
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
