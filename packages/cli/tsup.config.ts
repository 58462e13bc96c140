import { basename } from 'node:path';
import type { Options } from 'tsup';
import { packageBuild } from '../../tools/tsup.js';

/**
 * Most of a quick command's time goes on finding and compiling modules. So the command is one CommonJS file,
 * which holds what `--help` and `gpu occupancy` with numbers need. All else is loaded from its package when used.
 */
const quickSources = ['occupancy-action.ts', 'output.ts'];
const inlined = ['@gpu/core', '@gpu/report', '@gpu/occupancy/report'];

const inlineQuickPath: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'inline-quick-path',
  setup(build) {
    build.onResolve({ filter: /^@gpu\// }, ({ path, importer }) => {
      const isQuick = quickSources.includes(basename(importer)) || !importer.endsWith('.ts');
      return isQuick && inlined.includes(path) ? undefined : { path, external: true };
    });
    // Commander loads this only for subcommands that are other programs, and we have none.
    build.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes('/commander/') ? { path, namespace: 'unused' } : undefined,
    );
    // Numbers have no names to demangle. For files, the package's own copy does that.
    build.onResolve({ filter: /wasm-demangler/ }, ({ path }) => ({ path, namespace: 'unused' }));
    build.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: '' }));
  },
};

export default packageBuild(['src/main.ts'], {
  format: ['cjs'],
  shims: false,
  noExternal: [/^@gpu\//, 'commander'],
  esbuildPlugins: [inlineQuickPath],
  minify: true,
});
