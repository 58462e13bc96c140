import { formatRanges, invalid } from '@gpu/core';
import type { Topology } from '@gpu/occupancy/device';

/**
 * Which units to hold.
 * - `hardware`: wherever the dispatcher puts the blocks.
 * - `packed`: in as few dies, and GPCs or shader engines, as can be.
 * - `spread`: over as many as can be, taking the dies in turn.
 * - a list of unit ids.
 *
 * All but a list leave a free unit in each of AMD's shader engines, for as long as the count allows that.
 */
export type Placement = 'hardware' | 'packed' | 'spread' | readonly number[];

function largestFirst(sets: readonly number[][], keep: (unit: number) => boolean): number[][] {
  return sets.map((units) => units.filter(keep)).sort((a, b) => b.length - a.length);
}

/** One unit of each set, and then another of each. The first set is the largest. */
function inTurn(sets: readonly number[][]): number[] {
  const order: number[] = [];
  for (let turn = 0; turn < sets[0]!.length; turn++) {
    for (const units of sets) if (turn < units.length) order.push(units[turn]!);
  }
  return order;
}

/** The ids of `count` units, from those that are not `taken`. */
export function chooseUnits(
  placement: Exclude<Placement, 'hardware'>,
  count: number,
  { dies, groups, pools }: Pick<Required<Topology>, 'dies' | 'groups' | 'pools'>,
  taken: ReadonlySet<number> = new Set(),
): number[] {
  const freeByDie = largestFirst(dies, (unit) => !taken.has(unit)).map((die) => {
    const free = new Set(die);
    return largestFirst(groups, (unit) => free.has(unit));
  });
  const order = placement === 'spread' ? inTurn(freeByDie.map(inTurn)) : freeByDie.flat(2);
  if (typeof placement === 'string') {
    // A kernel waits for a pool that has no free unit, so the last unit of each is taken after all others.
    const last = new Set(pools.map((pool) => order.findLast((unit) => pool.includes(unit))));
    return [...order.filter((unit) => !last.has(unit)), ...order.filter((unit) => last.has(unit))].slice(
      0,
      count,
    );
  }
  const unknown = placement.find((unit) => !order.includes(unit));
  if (unknown === undefined) return [...placement];
  throw invalid('each id in placement', `that of a free unit (${formatRanges(order)})`, unknown);
}

/** A placement's name, or the ids that it lists. */
export function formatPlacement(placement: Placement): string {
  return typeof placement === 'string' ? placement : `ids ${formatRanges(placement)}`;
}
