import { InputError, invalid } from '@gpu/core';
import { defineCheck, type Check } from './check.js';

/** The checks whose ids start with one of the prefixes. A prefix that picks nothing is a mistake. */
export function selectChecks(checks: readonly Check[], only: readonly string[] = []): Check[] {
  if (!Array.isArray(checks)) throw invalid('checks', 'an array', checks);
  const ids = checks.map((check: Check) => defineCheck(check).id);
  const repeated = ids.find((id, index) => ids.indexOf(id) !== index);
  if (repeated) throw new InputError('duplicate-check', `Two checks have the id ${repeated}.`);
  for (const prefix of only) {
    if (!ids.some((id) => id.startsWith(prefix))) {
      throw invalid('only', `the start of a check's id (${ids.join(', ')})`, prefix, 'unknown-check');
    }
  }
  return checks.filter(({ id }: Check) => only.length === 0 || only.some((prefix) => id.startsWith(prefix)));
}
