/** `import script from './page-script.ts?script'` gives that module, bundled for a browser, as text. */
import { resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import type { Plugin as VitePlugin } from 'vite';
import { copyLicences } from './licences.js';

const SUFFIX = '?script';

async function bundleForPage(path: string, plugins: Plugin[] = []): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    write: false,
    metafile: true,
    plugins,
  });
  return outputFiles[0]!.text;
}

/** For a package's build. */
export const pageScripts: Plugin = {
  name: 'page-scripts',
  setup(outer) {
    outer.onResolve({ filter: /\?script$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice(0, -SUFFIX.length)),
      suffix: SUFFIX,
    }));
    outer.onLoad({ filter: /\.ts$/ }, async ({ path, suffix }) =>
      suffix === SUFFIX ? { contents: await bundleForPage(path, [copyLicences]), loader: 'text' } : undefined,
    );
  },
};

/** For the tests that import a package's source. */
export const pageScriptsInTests: VitePlugin = {
  name: 'page-scripts',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith(SUFFIX)) return undefined;
    return `export default ${JSON.stringify(await bundleForPage(id.slice(0, -SUFFIX.length)))};`;
  },
};
