import { InputError } from '@gpu/core';
import { peek, requireSize, type ByteSource } from '@gpu/core/binary';
import { decodeText } from '@gpu/core/text';
import { type Scan, emptyScan } from '../scan.js';
import type { KernelOrigin } from '../kernel-info.js';
import { MAX_UNSEEKABLE_BYTES } from '../limits.js';
import { LogContext } from './log-context.js';
import { PtxasLog } from './ptxas.js';
import { RemarksLog } from './remarks.js';

const SNIFFED_BYTES = 4096;
/** Colours and cursor movements, also as CI servers and JSON spell the escape character. */
// oxlint-disable-next-line no-control-regex -- the escape character is what this finds
const TERMINAL_CODE = /(?:\x1b|\^\[|\u241b|\\u001b|\\033)(?:\[[\d;?]*[A-Za-z]|\(B)/g;
/** In a log that is not Unicode, curly quotes and no-break spaces are all decoded as U+FFFD. A pair around a name is quotes. */
const QUOTED_NAME = / \ufffd([\w$.]+)\ufffd(?![^ :])/g;
const BLANKS = /[\t\u00a0\ufffd ]{2,}|[\t\u00a0\ufffd]/g;
const CURLY_QUOTE = /[\u2018\u2019]/g;

export function isText(source: ByteSource): boolean {
  try {
    decodeText(peek(source, 0, SNIFFED_BYTES));
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The kernels that a build's output reports. Whatever precedes a compiler's words on a line is ignored. */
export function readBuildLog(source: ByteSource, file?: string, arch?: string): Scan {
  requireSize('the build log', source.size, MAX_UNSEEKABLE_BYTES);
  const text = decodeText(peek(source, 0, source.size));
  const context = new LogContext(arch);
  const readers = [new PtxasLog(context), new RemarksLog(context)];
  for (let start = 0, number = 1; start < text.length; number++) {
    const newline = text.indexOf('\n', start);
    const end = newline < 0 ? text.length : newline;
    const line = text
      .slice(start, end)
      .replace(TERMINAL_CODE, '')
      .replace(QUOTED_NAME, " '$1'")
      .replace(BLANKS, ' ')
      .replace(CURLY_QUOTE, "'");
    start = end + 1;
    context.readLine(line, number);
    for (const reader of readers) reader.readLine(line, number);
  }
  const origin: KernelOrigin = { ...(file !== undefined && { file }), format: 'build-log' };
  const kernels = readers.flatMap((reader) => reader.kernels()).map((kernel) => ({ ...kernel, origin }));
  return { ...emptyScan(), kernels, problems: context.problems };
}
