import { volume } from '@gpu/core';
import type { Memory, WaitOptions } from '@gpu/hip-native';
import type { GridKernels } from '../kernels.js';
import { failed, type TrialOutcome } from './outcome.js';
import { shapeText, threadText, type Extent } from './shapes.js';

/** In the order of `getters` in kernels/grid.hip. */
const GETTERS = [
  'size()',
  'thread_rank()',
  'block_rank()',
  'is_valid()',
  'group_size(grid)',
  'thread_rank(grid)',
];
const BLOCK_RANK = GETTERS.indexOf('block_rank()');

const NOT_WRITTEN = 0xffffffff;
const NOT_IN_HEADER = 0xfffffffe;
const TOO_LARGE = 0xfffffffd;

export function gettersBytes({ grid, block }: Extent): number {
  return 4 * GETTERS.length * volume(grid) * volume(block);
}

function compare(shape: Extent, answers: Uint32Array, hasBlockRank: boolean): TrialOutcome {
  const blockSize = volume(shape.block);
  const size = volume(shape.grid) * blockSize;
  const expected = Uint32Array.of(size, 0, NOT_IN_HEADER, 1, size, 0);
  for (let rank = 0, at = 0; rank < size; rank++) {
    expected[1] = expected[5] = rank;
    if (hasBlockRank) expected[BLOCK_RANK] = Math.floor(rank / blockSize);
    for (let getter = 0; getter < expected.length; getter++) {
      const seen = answers[at++]!;
      if (seen === expected[getter]) continue;
      return failed({
        shape: shapeText(shape),
        thread: threadText(shape, rank),
        what: GETTERS[getter]!,
        expected: String(expected[getter]),
        seen: seen === NOT_WRITTEN ? 'no answer' : seen === TOO_LARGE ? `${TOO_LARGE} or more` : String(seen),
      });
    }
  }
  return { status: 'pass' };
}

/** Holds every thread's answers against the host's arithmetic. */
export async function tryGetters(
  { getters }: GridKernels,
  shape: Extent,
  scratch: Memory<'device'>,
  wait: WaitOptions,
): Promise<{ outcome: TrialOutcome; hasBlockRank: boolean }> {
  const buffer = scratch.slice(0, gettersBytes(shape));
  buffer.fill(NOT_WRITTEN);
  getters.launch({ ...shape, cooperative: true }, buffer);
  const answers = await buffer.readAs(Uint32Array, wait);
  const hasBlockRank = answers[BLOCK_RANK] !== NOT_IN_HEADER;
  return { outcome: compare(shape, answers, hasBlockRank), hasBlockRank };
}
