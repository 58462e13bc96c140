/** A lane for each stream, in text. */
import { formatDuration } from '@gpu/core';
import { terminalSafe, type Fact, type Section } from '@gpu/report';
import type { Trace, TracedLaunch } from '../trace/trace.js';

const LEVELS = '▁▂▃▄▅▆▇█';
const QUEUED = '·';
const MOST_LANES = 32;
const LONGEST_LABEL = 24;

/** For each cell, the share of its capacity that the launch held on average while it ran there. */
function shares(launch: TracedLaunch, cellMs: number, cells: number): number[] {
  const heldMs = new Float64Array(cells);
  launch.blockStartMs.forEach((startMs, block) => {
    const endMs = launch.blockEndMs[block]!;
    for (
      let cell = Math.max(0, Math.floor(startMs / cellMs));
      cell < cells && cell * cellMs < endMs;
      cell++
    ) {
      heldMs[cell]! += Math.min(endMs, (cell + 1) * cellMs) - Math.max(startMs, cell * cellMs);
    }
  });
  return Array.from(heldMs, (ms, cell) => {
    const ranMs = Math.min(launch.endMs, (cell + 1) * cellMs) - Math.max(launch.startMs, cell * cellMs);
    return ranMs > 0 ? ms / ranMs / launch.capacity : 0;
  });
}

function lane(stream: string, launches: TracedLaunch[], cellMs: number, cells: number): Fact[] {
  const [bars, names] = [0, 1].map(() => Array<string>(cells).fill(' ')) as [string[], string[]];
  const cellAt = (ms: number): number => Math.round(ms / cellMs);
  for (const launch of launches) {
    const end = Math.min(cells, Math.max(cellAt(launch.endMs), Math.floor(launch.startMs / cellMs) + 1));
    const start = Math.min(cellAt(launch.startMs), end - 1);
    bars.fill(QUEUED, cellAt(launch.readyMs), start);
    shares(launch, cellMs, cells).forEach((share, cell) => {
      if (cell < start || cell >= end) return;
      bars[cell] = share > 0 ? LEVELS[Math.min(8, Math.max(1, Math.round(share * 8))) - 1]! : QUEUED;
    });
    names.fill(' ', start);
    Array.from(`└${terminalSafe(launch.name)}`)
      .slice(0, cells - start)
      .forEach((character, at) => (names[start + at] = character));
  }
  const track = `|${bars.join('')}|`;
  // A shortened name could read like another, so a long one stands whole above its lane.
  const facts: Fact[] =
    stream.length > LONGEST_LABEL
      ? [
          ['', `${stream}:`],
          ['', track],
        ]
      : [[stream, track]];
  if (launches.some(({ name }) => name !== stream)) facts.push(['', ` ${names.join('')}`]);
  return facts;
}

export function lanesSection({ streams, launches }: Trace, columns = 80): Section {
  const shown = streams.slice(0, MOST_LANES);
  const labelColumns = Math.max(...shown.map(({ name }) => (name.length > LONGEST_LABEL ? 0 : name.length)));
  const cells = Math.max(16, Math.min(120, columns - labelColumns - 8));
  const endMs = Math.max(...launches.map((launch) => launch.endMs));
  const facts = shown.flatMap(({ name }) => {
    const own = launches.filter(({ stream }) => stream === name);
    return lane(name, own, endMs / cells, cells);
  });
  facts.push(['', `0${formatDuration(endMs).padStart(cells + 1)}`]);
  const hidden = streams.length - shown.length;
  if (hidden > 0) facts.push(['', `and ${hidden} more streams, which --format trace shows`]);
  return { title: `Streams (${LEVELS} share of the device held, ${QUEUED} queued)`, facts };
}
