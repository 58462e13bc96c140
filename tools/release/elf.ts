import { run } from './run.js';

/** What a program or a shared library asks of the system that loads it. */
export interface ElfNeeds {
  readonly machine: string;
  readonly libraries: string[];
  /** Such as `GLIBC_2.28`. */
  readonly versions: string[];
  readonly searchPaths: string[];
  /** The largest pages with which it can be loaded. */
  readonly pageBytes: number;
}

export const captures = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, part]) => part!);

export function readElfNeeds(path: string): ElfNeeds {
  const parts = ['--file-header', '--segments', '--dynamic', '--version-info'];
  const listing = run('.', 'readelf', ['--wide', ...parts, path], { LC_ALL: 'C' });
  return {
    machine: captures(listing, /^ +Machine: +(.+)/gm)[0]!,
    libraries: captures(listing, /\(NEEDED\).*\[(.+)\]/g),
    versions: captures(listing, /: +Name: (\S+) +Flags/g),
    searchPaths: captures(listing, /\((?:RPATH|RUNPATH)\).*\[(.*)\]/g).flatMap((list) => list.split(':')),
    pageBytes: Math.min(...captures(listing, /^ +LOAD .* (0x\w+)$/gm).map(Number)),
  };
}
