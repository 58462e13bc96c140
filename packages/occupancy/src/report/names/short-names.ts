import { groupBy, sumOf, withoutParameters } from '@gpu/core';
import { LONGEST, shortName } from './parts.js';

/** What a name keeps of its start, however much of its middle it must show. */
const LEAST_HEAD = 60;
/** The length that a name with a middle aims for. */
const FAMILY_LENGTH = 140;
const CONTEXT_BEFORE = 16;
const CONTEXT_AFTER = 24;

type Range = [start: number, end: number];

function commonLength([first = '', ...others]: string[]): number {
  let length = first.length;
  for (const other of others) {
    if (other.startsWith(first.slice(0, length))) continue;
    length = 0;
    while (first[length] === other[length]) length++;
  }
  return length;
}

/** The word at a place in a name, with a few whole words before it. A namespace says little, so its member is kept too. */
function wordsAround(name: string, at: number): Range {
  const from = Math.max(at - CONTEXT_BEFORE, 0);
  const start = from + name.slice(from, at).search(/(?<=[^a-z\d])[a-z\d]|$/i);
  const word = /^[^a-z\d]*[a-z\d]*(?:::\w+)*>?/i.exec(name.slice(at, at + CONTEXT_AFTER))![0];
  return [/[a-z\d]/i.test(name[at - 1] ?? '') && start === at ? from : start, at + word.length];
}

/** For names that start alike, the places where each departs from the others. They rise. */
function differences(family: string[]): Map<string, Range[]> {
  const ranges = new Map(family.map((name): [string, Range[]] => [name, []]));
  const alike = [family];
  for (const names of alike) {
    if (names.length < 2) continue;
    const at = commonLength(names);
    const byWords = groupBy(names, (name) => {
      const range = wordsAround(name, at);
      ranges.get(name)!.push(range);
      return name.slice(...range);
    });
    for (const group of byWords.values()) alike.push(group);
  }
  return ranges;
}

/** The start of a name and these ranges of it, with an ellipsis for each gap. */
function excerpt(name: string, ranges: Range[]): string {
  const middle = sumOf(ranges, ([start, end]) => (start > FAMILY_LENGTH ? end - start : 0));
  let shown = Math.max(LEAST_HEAD, FAMILY_LENGTH - middle);
  let text = name.slice(0, shown);
  for (const [start, end] of ranges) {
    if (end <= shown) continue;
    text += start > shown + 2 ? `…${name.slice(start, end)}` : name.slice(shown, end);
    shown = end;
  }
  return shown < name.length ? `${text}…` : text;
}

/**
 * Short names that differ wherever the whole names do. The instances of a template often differ only deep in
 * their arguments, so each keeps the words that set it apart. As a pattern, a short name matches its whole one.
 */
export function shortNames(names: readonly string[]): string[] {
  const short = new Map([...new Set(names)].map((name) => [name, shortName(name)]));
  const eachClash = (change: (clashing: string[]) => void): void => {
    for (const group of groupBy([...short.keys()], (name) => short.get(name)!).values())
      if (group.length > 1) change(group);
  };
  const long = [...short.keys()].filter((name) => withoutParameters(name).length > LONGEST);
  const tellApart = (family: string[]): void => {
    for (const [name, ranges] of differences(family))
      short.set(name, name.length > LONGEST ? excerpt(name, ranges) : name);
  };
  for (const family of groupBy(long, (name) => name.slice(0, LEAST_HEAD)).values())
    if (family.length > 1) tellApart(family);
  // Overloads differ in the parameters that they lost.
  eachClash(tellApart);
  eachClash((clashing) => clashing.forEach((name) => short.set(name, name)));
  return names.map((name) => short.get(name)!);
}
