import type { Trace } from '../trace/trace.js';

/** Where pictures put each block. A slot is a line within a unit's row, on which no two blocks overlap. */
export interface Slots {
  /** The ids of the units that ran a block, in order. */
  units: number[];
  /** The most blocks that any unit held at once. */
  slotsPerUnit: number;
  /** For each launch, the slot of each block. */
  slots: number[][];
}

export function assignSlots({ launches }: Trace): Slots {
  const blocks = launches
    .flatMap((launch, at) => launch.blockStartMs.map((startMs, block) => ({ at, block, startMs })))
    .sort((a, b) => a.startMs - b.startMs);
  const freeAt = new Map<number, number[]>();
  const slots = launches.map(({ blockUnit }) => blockUnit.map(() => 0));
  for (const { at, block, startMs } of blocks) {
    const unit = launches[at]!.blockUnit[block]!;
    if (!freeAt.has(unit)) freeAt.set(unit, []);
    const ends = freeAt.get(unit)!;
    const free = ends.findIndex((endMs) => endMs <= startMs);
    const slot = free < 0 ? ends.length : free;
    ends[slot] = launches[at]!.blockEndMs[block]!;
    slots[at]![block] = slot;
  }
  return {
    units: [...freeAt.keys()].sort((a, b) => a - b),
    slotsPerUnit: Math.max(...[...freeAt.values()].map((ends) => ends.length)),
    slots,
  };
}
