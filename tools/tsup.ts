import { fileURLToPath } from 'node:url';
import type { Options } from 'tsup';

/** The build that every package shares: ES and CommonJS modules for Node 20, from the given entry files. */
export function packageBuild(entry: Options['entry'], overrides: Options = {}): Options {
  return {
    entry,
    format: ['esm', 'cjs'],
    target: 'node20',
    tsconfig: fileURLToPath(new URL('../tsconfig.base.json', import.meta.url)),
    shims: true,
    clean: true,
    silent: true,
    removeNodeProtocol: false,
    ...overrides,
  };
}
