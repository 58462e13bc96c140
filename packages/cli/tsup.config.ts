import { build, type Options } from 'tsup';
import { packageBuild } from '../../tools/tsup.js';

/** Leaves the imports of the two files that are built on their own as they are. */
const ownFiles: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'own-files',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/occupancy-(action|device)\.js$/ }, ({ path }) => ({
      path: path.replace(/js$/, 'cjs'),
      external: true,
    }));
  },
};

/** Node's loader of ES modules is slow to start, so the command is CommonJS, and each `import()` becomes a `require`. */
const commonJs: Options = {
  format: ['cjs'],
  shims: false,
  minify: true,
  esbuildPlugins: [ownFiles],
  esbuildOptions(options) {
    options.supported = { 'dynamic-import': false };
  },
};

/**
 * `gpu occupancy` is a file of its own, which holds all that numbers need. Loading the same code from its three
 * packages would take that command from twice Node's start-up to three times. Every other command imports plainly.
 */
const occupancy = packageBuild(['src/commands/occupancy-action.ts'], {
  ...commonJs,
  clean: false,
  noExternal: [/^@gpu\/(core|report|occupancy\/numbers)$/],
});

export default packageBuild(
  { main: 'src/main.ts', 'occupancy-device': 'src/commands/occupancy-device.ts' },
  { ...commonJs, onSuccess: () => build({ ...occupancy, config: false }) },
);
