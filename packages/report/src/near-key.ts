import { closest, distance } from 'fastest-levenshtein';

/** The known key that a misspelt one was most likely meant to be. */
export function nearKey(key: string, known: string[]): string | undefined {
  const near = known.find((name) => name.toLowerCase() === key.toLowerCase()) ?? closest(key, known);
  return near && distance(key.toLowerCase(), near.toLowerCase()) <= Math.ceil(near.length / 3)
    ? near
    : undefined;
}
