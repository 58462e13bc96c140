import { asciiJson } from '@gpu/report';
import type { OccupancyReport } from '../document.js';

const KERNELS_PER_PIECE = 64;
/** It holds a piece even of kernels with very long names. */
const SCRATCH_BYTES = 2 ** 20;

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
  const [encoder, scratch] = [new TextEncoder(), new Uint8Array(SCRATCH_BYTES)];
  const isAscii = (text: string): boolean => {
    const { read, written } = encoder.encodeInto(text, scratch);
    return read === text.length && written === read;
  };
  for (let first = 0; first < kernels.length; first += KERNELS_PER_PIECE) {
    // One call for many kernels is a sixth quicker. Quotes are escaped in a string, so no name holds this border.
    const list = JSON.stringify(kernels.slice(first, first + KERNELS_PER_PIECE));
    const lines = `${first > 0 ? ',' : ''}\n    ${list.slice(1, -1).replaceAll('},{"name":', '},\n    {"name":')}`;
    yield isAscii(lines) ? lines : asciiJson(lines);
  }
  yield '\n  ]\n}\n';
}
