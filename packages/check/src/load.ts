import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError, messageOf } from '@gpu/core';
import { isCheck, type Check } from './check.js';
import { resolvePackagesFor } from './resolve-packages.js';

/** @param program - The main script whose `@gpu` packages the module may use. */
export async function importChecks(module: string, program: string | undefined): Promise<Check[]> {
  const url = module.startsWith('file:') ? module : pathToFileURL(resolve(module)).href;
  let exported: Record<string, unknown>;
  try {
    resolvePackagesFor(url, program);
    exported = (await import(url)) as Record<string, unknown>;
  } catch (cause) {
    throw new InputError('bad-check-module', `${module} could not be imported: ${messageOf(cause)}`, {
      cause,
    });
  }
  // A CommonJS module's exports arrive inside its default.
  const values = [...Object.values(exported), ...Object.values(Object(exported.default) as object)];
  const checks = [...new Set(values.flat().filter(isCheck))];
  if (checks.length === 0) throw new InputError('bad-check-module', `${module} exports no check.`);
  return checks;
}

/**
 * The checks that a module exports, alone or in arrays. `module` is a URL or a path. Outside a project that has
 * this package, the module gets the `@gpu` packages of the running program.
 */
export function loadChecks(module: string): Promise<Check[]> {
  return importChecks(module, process.argv[1]);
}
