import { asciiJson } from '@gpu/report';
import type { OccupancyReport } from '../document.js';

const PIECE_LENGTH = 2 ** 16;

/**
 * A report's JSON in pieces, which for a large library are quicker to write than one string, and need less memory.
 * Each kernel has a line, so that a baseline in version control has short diffs.
 */
export function* jsonPieces({ kernels, ...rest }: OccupancyReport): Generator<string> {
  const fields = Object.entries(rest)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value, null, 2)},\n`);
  yield `${`{\n${asciiJson(fields.join(''))}`.replaceAll('\n', '\n  ')}"kernels": [`;
  // Nearly every piece is ASCII already, and an encoder sees that six times as fast as a search does.
  const [encoder, scratch] = [new TextEncoder(), new Uint8Array(2 * PIECE_LENGTH)];
  const isAscii = (text: string): boolean => {
    const { read, written } = encoder.encodeInto(text, scratch);
    return read === text.length && written === read;
  };
  let piece = '';
  for (const [at, kernel] of kernels.entries()) {
    piece += `${at > 0 ? ',' : ''}\n    ${JSON.stringify(kernel)}`;
    if (piece.length < PIECE_LENGTH) continue;
    yield isAscii(piece) ? piece : asciiJson(piece);
    piece = '';
  }
  yield `${asciiJson(piece)}\n  ]\n}\n`;
}
