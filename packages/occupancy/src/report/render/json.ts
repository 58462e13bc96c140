import { asciiJson } from '@gpu/report';
import type { OccupancyReport } from '../document.js';

const KERNELS_PER_PIECE = 64;

/**
 * A report's JSON in pieces, which for a large library are quicker to write than one string, and need less memory.
 * Each kernel has a line, so that a baseline in version control has short diffs.
 */
export function* jsonPieces({ kernels, ...rest }: OccupancyReport): Generator<string> {
  const fields = Object.entries(rest)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value, null, 2)},\n`);
  yield `${`{\n${asciiJson(fields.join(''))}`.replaceAll('\n', '\n  ')}"kernels": [`;
  for (let first = 0; first < kernels.length; first += KERNELS_PER_PIECE) {
    // One call for many kernels is a sixth quicker. Quotes are escaped in a string, so no name holds this border.
    const list = JSON.stringify(kernels.slice(first, first + KERNELS_PER_PIECE));
    const lines = `${first > 0 ? ',' : ''}\n    ${list.slice(1, -1).replaceAll('},{"name":', '},\n    {"name":')}`;
    yield asciiJson(lines);
  }
  yield '\n  ]\n}\n';
}
