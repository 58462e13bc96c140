import { volume } from '@gpu/core';
import type { Memory, WaitOptions } from '@gpu/hip-native';
import type { GridKernels } from '../kernels.js';
import { notResident, arrivalDeadline } from './barrier-loop.js';
import { failed, type TrialOutcome } from './outcome.js';
import { shapeText, threadText, type Extent } from './shapes.js';

/** Words of `Rounds` in kernels/grid.hip. */
const WORD = { resident: 1, gaveUp: 4, staleReads: 5, firstStale: 6, finished: 11, tickets: 12 };

function stateBytes({ grid }: Extent, rounds: number): number {
  return 4 * (WORD.tickets + rounds * volume(grid));
}

export function ticketsBytes(shape: Extent, rounds: number): number {
  return stateBytes(shape, rounds) + 8 * volume(shape.grid) * volume(shape.block);
}

export function judgeTickets(shape: Extent, rounds: number, words: Uint32Array): TrialOutcome {
  const blocks = volume(shape.grid);
  const wrong = (rank: number, what: string, expected: string | number, seen: number): TrialOutcome =>
    failed({
      shape: shapeText(shape),
      thread: threadText(shape, rank),
      what,
      expected: String(expected),
      seen: String(seen),
    });
  const resident = words[WORD.resident]!;
  if (resident !== blocks) return { status: 'disturbed', reason: notResident(resident, blocks) };
  if (words[WORD.finished] !== blocks)
    return wrong(0, 'the count of finished blocks', blocks, words[WORD.finished]!);

  for (let round = 0; round < rounds; round++) {
    const [first, last] = [round * blocks, (round + 1) * blocks - 1];
    for (let block = 0; block < blocks; block++) {
      const ticket = words[WORD.tickets + first + block]!;
      const mustBeLast = block === blocks - 1 && !words[WORD.gaveUp];
      if (ticket <= last && ticket >= (mustBeLast ? last : first)) continue;
      const what = `the ${mustBeLast ? "straggler's " : ''}ticket in round ${round + 1} of ${rounds}`;
      return wrong(block * volume(shape.block), what, mustBeLast ? last : `${first} to ${last}`, ticket);
    }
  }
  if (words[WORD.staleReads]) {
    const [round, reader, writer, expected, seen] = words.subarray(WORD.firstStale);
    const what = `what ${threadText(shape, writer!)} wrote before barrier ${round! + 1} of ${rounds}`;
    return wrong(reader!, what, expected!, seen!);
  }
  if (words[WORD.gaveUp])
    return { status: 'disturbed', reason: 'the straggler gave up waiting for the others' };
  return { status: 'pass' };
}

/** Takes a grid through rounds of tickets, plain writes and the barrier. */
export async function tryTickets(
  { ticket_rounds: kernel }: GridKernels,
  shape: Extent,
  rounds: number,
  scratch: Memory<'device'>,
  wait: WaitOptions,
): Promise<TrialOutcome> {
  const bytes = stateBytes(shape, rounds);
  const [state, pads] = [scratch.slice(0, bytes), scratch.slice(bytes)];
  scratch.slice(0, ticketsBytes(shape, rounds)).fill(0);
  kernel.launch({ ...shape, cooperative: true }, state, pads, arrivalDeadline(kernel.device), rounds);
  return judgeTickets(shape, rounds, await state.readAs(Uint32Array, wait));
}
