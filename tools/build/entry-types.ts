/** TypeScript looks for an entry's types beside its build. In a clone, those files point into `types/`. */
import { writeFileSync } from 'node:fs';
import type { Options } from 'tsup';
import { declarationFile, emittedTypes, entriesOf, readPackage } from './packages.js';

/** The types bring in the libraries that a user's project may leave out. */
export const LIBRARY_REFERENCES =
  '/// <reference lib="es2022" />\n/// <reference lib="esnext.disposable" />\n';
export const NODE_REFERENCE = '/// <reference types="node" />\n';

export const entryTypes: NonNullable<Options['plugins']>[number] = {
  name: 'entry-types',
  buildEnd() {
    for (const entry of entriesOf(readPackage('.'))) {
      const target = emittedTypes(entry).replace(/\.d\.ts$/, '.js');
      const file = declarationFile(entry.conditions[this.format === 'esm' ? 'import' : 'require']);
      // One set of declarations serves both builds. Unchecked, a CommonJS file may take types from an ES module.
      writeFileSync(
        file,
        `// @ts-nocheck\n${LIBRARY_REFERENCES}${NODE_REFERENCE}export * from '../${target}';\n`,
      );
    }
  },
};
