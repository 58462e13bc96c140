import { packageBuild } from '../../tools/tsup.js';

// Without splitting, each CommonJS entry would have kinds of its own.
export default packageBuild(['src/index.ts', 'src/files.ts', 'src/schema.ts', 'src/spec.ts'], {
  splitting: true,
  shims: false,
});
