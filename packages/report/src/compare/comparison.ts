import { requireNumber } from '@gpu/core';

/** What a change amounts to, worst first. */
export const EFFECTS = ['regression', 'inconclusive', 'change', 'improvement'] as const;

/** The `where` of a change that belongs to no one device. Stored comparisons have this value. */
export const ABOUT_NODE = 'Node';

/** One difference between two runs. */
export interface Change {
  /** `change` is neither better nor worse, or nobody said which way is better. */
  effect: (typeof EFFECTS)[number];
  /** `value` is a bare measurement; `setup` is a version, a host or a setting. */
  kind: 'verdict' | 'policy' | 'capacity' | 'performance' | 'value' | 'setup';
  /** The device, or the sweep's series. */
  where: string;
  what: string;
  old: string;
  new: string;
  detail?: string;
  /** The check that it comes from. `what` then starts with this. */
  check?: string;
  /** The GPU's index, if it is about one. @integer @minimum 0 */
  device?: number;
  /** What to try. */
  advice?: string;
  /** Between two folders: the nodes that have this change. */
  nodes?: string[];
}

/**
 * What changed between two runs.
 * @schema comparison
 */
export interface Comparison {
  schemaVersion: 1;
  kind: 'comparison';
  /** Where and when each side was made. */
  old: string;
  new: string;
  /** When false, differences in figures are listed, but are no regressions. */
  sameKindOfDevice: boolean;
  /** How many verdicts and figures both sides have. @integer @minimum 0 */
  compared: number;
  /** What to know before reading the changes. */
  notes: string[];
  changes: Change[];
  /** Between two folders: every node, with its GPUs' names and its driver as they were last seen. */
  nodes?: { name: string; model?: string; driver?: string }[];
}

/** The document for what was found, with each note once and the worst changes first. */
export function comparisonOf(found: Omit<Comparison, 'schemaVersion' | 'kind'>): Comparison {
  const changes = found.changes.toSorted((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect));
  return { schemaVersion: 1, kind: 'comparison', ...found, notes: [...new Set(found.notes)], changes };
}

/** How two runs are compared. */
export interface CompareOptions {
  /** A noisy figure must also move by this fraction to count. Default 0.05. */
  tolerance?: number;
  /** For occupancy: growing spills or stack are regressions too, and so is a renamed kernel that got worse. */
  strict?: boolean;
}

/** Repeats within one run agree better than two runs do, so their spread alone would raise false alarms. */
const DEFAULT_TOLERANCE = 0.05;

/** The tolerance that the options give, or the default. */
export function toleranceOf({ tolerance = DEFAULT_TOLERANCE }: CompareOptions): number {
  return requireNumber('tolerance', tolerance, 0);
}

/** The exit status for a comparison: 1 for a regression, 4 when the new run was inconclusive, else 0. */
export function comparisonExitStatus({ changes }: Comparison): 0 | 1 | 4 {
  if (changes.some(({ effect }) => effect === 'regression')) return 1;
  return changes.some(({ effect }) => effect === 'inconclusive') ? 4 : 0;
}
