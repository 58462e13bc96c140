import type { Extent } from './shapes.js';

/** The first wrong value of one launch. */
export interface GridFailure {
  /** Such as `grid 5×5×5, block 33×3×3`. */
  shape: string;
  /** Such as `thread (32, 2, 2) of block (4, 4, 4)`. */
  thread: string;
  /** The getter, ticket or write that was wrong. */
  what: string;
  expected: string;
  seen: string;
}

/** What became of one shape. It is `left-out` if it is over capacity, and `disturbed` if it was not all there. */
export interface ShapeOutcome extends Extent {
  status: 'pass' | 'fail' | 'left-out' | 'disturbed';
  failure?: GridFailure;
  /** Why it was left out or disturbed. */
  reason?: string;
}

export type TrialOutcome = Omit<ShapeOutcome, keyof Extent>;

export function failed(failure: GridFailure): TrialOutcome {
  return { status: 'fail', failure };
}
