import { fileURLToPath } from 'node:url';
import type { Options } from 'tsup';
import { entryTypes } from './build/entry-types.js';
import { copyLicences } from './build/licences.js';
import { pageScripts } from './build/page-scripts.js';

/**
 * The build that every package shares: ES and CommonJS modules for Node 20, from the given entry files.
 *
 * A library in the package's `dependencies` is imported at run time. One in its `devDependencies` is bundled, with its
 * licence, which is how a library that is ESM only reaches the CommonJS build.
 */
export function packageBuild(entry: Options['entry'], overrides: Options = {}): Options {
  return {
    entry,
    format: ['esm', 'cjs'],
    target: 'node20',
    tsconfig: fileURLToPath(new URL('../tsconfig.base.json', import.meta.url)),
    shims: true,
    // What turbo caches must be exact. A build by hand leaves old files, for the programs that are running from them.
    clean: process.env.TURBO_HASH !== undefined,
    silent: true,
    removeNodeProtocol: false,
    ...overrides,
    plugins: [...(overrides.plugins ?? []), entryTypes],
    esbuildPlugins: [...(overrides.esbuildPlugins ?? []), pageScripts, copyLicences],
  };
}
