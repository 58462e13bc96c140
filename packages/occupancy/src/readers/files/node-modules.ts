import { InputError } from '@gpu/report';

interface NodeModules {
  fs: typeof import('node:fs');
  os: typeof import('node:os');
  path: typeof import('node:path');
  worker_threads: typeof import('node:worker_threads');
}

/** Loads one of Node's modules in a way that bundlers leave alone, so that the readers also build for a browser. */
export function nodeModule<Name extends keyof NodeModules>(name: Name): Promise<NodeModules[Name]> {
  if (typeof process === 'undefined' || !process.versions?.node) {
    throw new InputError(
      'no-file-system',
      'a path can be read only in Node; pass the bytes of the file instead',
    );
  }
  const specifier = `node:${name}`;
  return import(/* webpackIgnore: true */ /* @vite-ignore */ specifier);
}
