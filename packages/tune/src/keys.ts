import { requireObject, requireOneOf } from '@gpu/core';

/** Refuses any other key, since a misspelt one would leave an output unchecked, or a choice untried. */
export function requireKeys<T extends object>(name: string, value: T, keys: readonly string[]): T {
  for (const key of Object.keys(requireObject(name, value))) requireOneOf(`a key of ${name}`, key, keys);
  return value;
}
