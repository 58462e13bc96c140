import { distinct, getOrCreate } from '@gpu/core';
import type { Trace } from '../trace/trace.js';

/** Where pictures put each block. A slot is a line within a unit's row, on which no two blocks overlap. */
export interface Slots {
  /** The ids of the units that ran a block, in order. */
  units: number[];
  /** The most blocks that any unit held at once. */
  slotsPerUnit: number;
  /** For each launch, the line of each block in the whole picture: its unit's row × `slotsPerUnit` + its slot. */
  lines: number[][];
}

export function assignSlots({ launches }: Trace): Slots {
  const blocks = launches
    .flatMap((launch, at) => launch.blockStartMs.map((startMs, block) => ({ at, block, startMs })))
    .sort((a, b) => a.startMs - b.startMs);
  const freeAt = new Map<number, number[]>();
  const slots = launches.map(({ blockUnit }) => blockUnit.map(() => 0));
  for (const { at, block, startMs } of blocks) {
    const unit = launches[at]!.blockUnit[block]!;
    const ends = getOrCreate(freeAt, unit, () => []);
    const free = ends.findIndex((endMs) => endMs <= startMs);
    const slot = free < 0 ? ends.length : free;
    ends[slot] = launches[at]!.blockEndMs[block]!;
    slots[at]![block] = slot;
  }
  const units = distinct(freeAt.keys());
  const rows = new Map(units.map((unit, row) => [unit, row]));
  const slotsPerUnit = Math.max(...[...freeAt.values()].map((ends) => ends.length));
  const lines = launches.map(({ blockUnit }, at) =>
    blockUnit.map((unit, block) => rows.get(unit)! * slotsPerUnit + slots[at]![block]!),
  );
  return { units, slotsPerUnit, lines };
}
