import type { OccupancyReport } from '../document.js';

const KERNELS_PER_PIECE = 64;

/**
 * A report's JSON in pieces, which for a large library are twice as quick to write as one string. Each kernel has
 * a line, so that a baseline in version control has short diffs.
 */
export function* jsonPieces({ kernels, ...rest }: OccupancyReport): Generator<string> {
  yield `${JSON.stringify(rest, null, 2).slice(0, -2)},\n  "kernels": [`;
  for (let first = 0; first < kernels.length; first += KERNELS_PER_PIECE) {
    // One call for many kernels is a fifth quicker. Quotes are escaped in a string, so no name holds this border.
    const list = JSON.stringify(kernels.slice(first, first + KERNELS_PER_PIECE));
    yield `${first > 0 ? ',' : ''}\n    ${list.slice(1, -1).replaceAll('},{"name":', '},\n    {"name":')}`;
  }
  yield '\n  ]\n}\n';
}
