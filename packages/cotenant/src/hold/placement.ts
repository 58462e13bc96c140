import { invalid } from '@gpu/report';

/**
 * Which units to hold.
 * - `hardware`: wherever the dispatcher puts the blocks.
 * - `packed`: in as few GPCs or shader engines as can be.
 * - `spread`: over as many as can be.
 * - a list of unit ids.
 */
export type Placement = 'hardware' | 'packed' | 'spread' | readonly number[];

/** The ids of `count` units, from those of `groups` that are not `taken`. */
export function chooseUnits(
  placement: Exclude<Placement, 'hardware'>,
  count: number,
  groups: readonly (readonly number[])[],
  taken: ReadonlySet<number> = new Set(),
): number[] {
  const free = groups
    .map((group) => group.filter((unit) => !taken.has(unit)))
    .sort((a, b) => b.length - a.length);
  if (placement === 'packed') return free.flat().slice(0, count);
  if (placement === 'spread') {
    return free[0]!.flatMap((_, turn) => free.flatMap((group) => group[turn] ?? [])).slice(0, count);
  }
  const known = free.flat().sort((a, b) => a - b);
  const stranger = placement.find((unit) => !known.includes(unit));
  if (stranger === undefined) return [...placement];
  throw invalid('each id in placement', `that of a free unit (${formatUnits(known)})`, stranger);
}

/** Rising ids with their runs shortened: `0-3, 8, 16-19`. */
export function formatUnits(units: readonly number[]): string {
  const runs: [first: number, last: number][] = [];
  for (const unit of units) {
    const run = runs.at(-1);
    if (run?.[1] === unit - 1) run[1] = unit;
    else runs.push([unit, unit]);
  }
  return runs.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`)).join(', ');
}

/** The distinct ids, rising. */
export function distinct(units: Iterable<number>): number[] {
  return [...new Set(units)].sort((a, b) => a - b);
}
