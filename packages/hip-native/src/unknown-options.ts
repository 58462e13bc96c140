import { warn } from './errors.js';

/** What other libraries call our options. */
const MEANT: Readonly<Record<string, string>> = {
  shared: 'dynamicShared',
  sharedmem: 'dynamicShared',
  sharedmemory: 'dynamicShared',
  sharedmembytes: 'dynamicShared',
  sharedbytes: 'dynamicShared',
  shmemsize: 'dynamicShared',
  smem: 'dynamicShared',
  options: 'flags',
  nameexpressions: 'templates',
};

const told = new Set<string>();

/** Gives the check for one kind of options. It warns of each unknown key once in a process, and refuses nothing. */
export function unknownOptionsCheck<Options extends object>(
  what: string,
  known: Record<keyof Options, true>,
): (options: Options) => void {
  const names = Object.keys(known);
  return (options) => {
    for (const key of Object.keys(options)) {
      if (names.includes(key) || told.has(`${what} ${key}`)) continue;
      told.add(`${what} ${key}`);
      const plain = key.toLowerCase().replaceAll('_', '');
      const meant = names.find((name) => name === MEANT[plain] || name.toLowerCase().startsWith(plain));
      const hint = meant ? `Did you mean ${meant}?` : `Its options are ${names.join(', ')}.`;
      warn(`${what} has no option ${JSON.stringify(key)}, so it is ignored. ${hint}`);
    }
  };
}
