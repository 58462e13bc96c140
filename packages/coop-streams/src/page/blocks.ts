/** Finds the block that a key moves to, so that every block can be read with no pointer. */
import type { PageData } from './data.js';

/** One block of the picture. `launch` and `index` are its places in the page's data. */
export interface Block {
  launch: number;
  index: number;
  line: number;
  startMs: number;
  endMs: number;
}

export function blockOf({ launches }: PageData, launch: number, index: number): Block {
  const { line, startMs, endMs } = launches[launch]!;
  return { launch, index, line: line[index]!, startMs: startMs[index]!, endMs: endMs[index]! };
}

/** Of the blocks that `allowed` accepts, the one nearest to `line`, and of those the one nearest to `timeMs`. */
export function nearestBlock(
  data: PageData,
  line: number,
  timeMs: number,
  allowed: (block: Block) => boolean = () => true,
): Block | undefined {
  let [nearest, leastLines, leastMs] = [undefined as Block | undefined, Infinity, Infinity];
  data.launches.forEach((launch, at) => {
    for (const index of launch.line.keys()) {
      const block = blockOf(data, at, index);
      const lines = Math.abs(block.line - line);
      const ms = Math.max(block.startMs - timeMs, timeMs - block.endMs);
      if (lines > leastLines || (lines === leastLines && ms >= leastMs) || !allowed(block)) continue;
      [nearest, leastLines, leastMs] = [block, lines, ms];
    }
  });
  return nearest;
}

/** For each key that moves away from a block, the blocks to which it may move. */
export function destinations(from: Block, slotsPerUnit: number): Record<string, (block: Block) => boolean> {
  const rowOf = ({ line }: Block): number => Math.floor(line / slotsPerUnit);
  return {
    ArrowLeft: ({ line, startMs }) => line === from.line && startMs < from.startMs,
    ArrowRight: ({ line, startMs }) => line === from.line && startMs > from.startMs,
    ArrowUp: ({ line }) => line < from.line,
    ArrowDown: ({ line }) => line > from.line,
    PageUp: (block) => rowOf(block) < rowOf(from),
    PageDown: (block) => rowOf(block) > rowOf(from),
  };
}
