import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError, invalid } from '@gpu/report';
import { defineCheck, isCheck, type Check } from './check.js';

/** The checks that a module exports, alone or in arrays. `module` is a URL or a path. */
export async function loadChecks(module: string): Promise<Check[]> {
  const url = module.startsWith('file:') ? module : pathToFileURL(resolve(module)).href;
  const exported = (await import(url).catch((cause: unknown) => {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new InputError('bad-check-module', `${module} could not be imported: ${reason}`, { cause });
  })) as Record<string, unknown>;
  // A CommonJS module's exports arrive inside its default.
  const values = [...Object.values(exported), ...Object.values(Object(exported.default) as object)];
  const checks = [...new Set(values.flat().filter(isCheck))];
  if (checks.length === 0) throw new InputError('bad-check-module', `${module} exports no check.`);
  return checks;
}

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
