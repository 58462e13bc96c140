import { InputError, invalid, requireOneOf } from '@gpu/core';
import { defineCheck, LEVELS, type Check, type Level } from './check.js';
import type { RunOptions } from './options.js';

type Selection = Pick<RunOptions, 'only' | 'skip' | 'level'>;

/** The place of a check's level among the levels. */
export function rankOf({ level = 'quick' }: Check): number {
  return LEVELS.indexOf(level);
}

/** What a report says of how its checks were chosen. */
export function selectionRecord({ only = [], skip = [], level }: Selection): {
  level?: Level;
  only?: string[];
  skip?: string[];
} {
  return {
    ...(only.length > 0 ? { ...(level && { level }), only: [...only] } : { level: level ?? 'quick' }),
    ...(skip.length > 0 && { skip: [...skip] }),
  };
}

/** The checks of a level whose ids start with one of the prefixes. A prefix that picks nothing is a mistake. */
export function selectChecks(checks: readonly Check[], selection: Selection): Check[] {
  if (!Array.isArray(checks)) throw invalid('checks', 'an array', checks);
  const ids = checks.map((check: Check) => defineCheck(check).id);
  const repeated = ids.find((id, index) => ids.indexOf(id) !== index);
  if (repeated) throw new InputError('duplicate-check', `Two checks have the id ${repeated}.`);
  const { only = [], skip = [], level } = selectionRecord(selection);
  const highest = LEVELS.indexOf(requireOneOf('level', level ?? 'burn', LEVELS));
  const atLevel = checks.filter((check: Check) => rankOf(check) <= highest);
  for (const prefix of only) {
    if (!atLevel.some(({ id }) => id.startsWith(prefix))) {
      const where = level ? ` at the level ${level}` : '';
      const known = atLevel.map(({ id }) => id).join(', ');
      throw invalid('only', `the start of a check's id${where} (${known})`, prefix, 'unknown-check');
    }
  }
  // A prefix of another level is no mistake here, so that a site can give the same list at every level.
  const unknown = skip.find((prefix) => !ids.some((id) => id.startsWith(prefix)));
  if (unknown)
    throw invalid('skip', `the start of a check's id (${ids.join(', ')})`, unknown, 'unknown-check');
  const starts = (id: string, prefixes: string[]): boolean =>
    prefixes.some((prefix) => id.startsWith(prefix));
  const selected = atLevel.filter(({ id }) => (only.length === 0 || starts(id, only)) && !starts(id, skip));
  if (skip.length > 0 && selected.length === 0)
    throw invalid('skip', 'a list that leaves a check to run', skip);
  return selected;
}
