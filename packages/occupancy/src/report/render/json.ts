import type { OccupancyReport } from '../document.js';

const KERNELS_PER_PIECE = 64;

/**
 * A report's JSON in pieces, which for a large library are twice as quick to write as one string. Each kernel has
 * a line, so that a baseline in version control has short diffs.
 */
export function* jsonPieces({ kernels, ...rest }: OccupancyReport): Generator<string> {
  const fields = Object.entries(rest)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value, null, 2)},\n`);
  yield `${`{\n${fields.join('')}`.replaceAll('\n', '\n  ')}"kernels": [`;
  for (let first = 0; first < kernels.length; first += KERNELS_PER_PIECE) {
    const lines = kernels
      .slice(first, first + KERNELS_PER_PIECE)
      .map((kernel) => `\n    ${JSON.stringify(kernel)}`);
    yield (first > 0 ? ',' : '') + lines.join(',');
  }
  yield '\n  ]\n}\n';
}
