/** A package that bundles a library must carry that library's licence. */
import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';

const LIBRARY_FOLDER = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/;

/** Copies into `dist/` the licence files of each library that has code in the output, and fails if it has none. */
export const copyLicences: Plugin = {
  name: 'copy-licences',
  setup(build) {
    build.onEnd(({ metafile }) => {
      const bundled = Object.values(metafile?.outputs ?? {})
        .flatMap(({ inputs }) => Object.entries(inputs))
        .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
        .map(([path]) => LIBRARY_FOLDER.exec(path))
        .filter((match) => match !== null);
      for (const [folder, name] of new Map(bundled.map((match) => [match[0], match[1]!]))) {
        // All that comes from tsup is its few lines that stand in for `import.meta.url`.
        if (name === 'tsup') continue;
        const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
        if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to go with it.`);
        mkdirSync('dist', { recursive: true });
        for (const file of files) {
          const title = file.replace(/\.(md|txt)$/i, '').toUpperCase();
          copyFileSync(join(folder, file), `dist/${title}-${name.replace('@', '').replace('/', '-')}`);
        }
      }
    });
  },
};
