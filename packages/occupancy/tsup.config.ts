import { copyFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { prebuildKernels } from '@gpu/hip-native';
import type { Options } from 'tsup';
import { packageBuild } from '../../tools/tsup.js';

const SCRIPT = /\?script$/;

/** `import source from './file.ts?script'` gives that module, bundled for a browser, as text. */
const pageScripts: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'page-scripts',
  setup(build) {
    build.onResolve({ filter: SCRIPT }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.replace(SCRIPT, '')),
      suffix: '?script',
    }));
    build.onLoad({ filter: /\.ts$/ }, async ({ path, suffix }) => {
      if (!SCRIPT.test(suffix)) return undefined;
      const options = { bundle: true, minify: true, write: false, format: 'iife', target: 'es2022' } as const;
      const { outputFiles } = await build.esbuild.build({ ...options, entryPoints: [path] });
      return { contents: outputFiles[0]!.text, loader: 'text' };
    });
  },
};

export default packageBuild(
  ['src/index.ts', 'src/readers/scan-worker.ts', 'src/device.ts', 'src/report.ts'],
  {
    esbuildPlugins: [pageScripts],
    loader: { '.wasm': 'base64' },
    async onSuccess() {
      // The demangler is embedded, so its licence goes with it.
      await copyFile(
        'node_modules/gecko-profiler-demangle/LICENSE-MIT',
        'dist/LICENSE-gecko-profiler-demangle',
      );
      await prebuildKernels('kernels');
    },
  },
);
