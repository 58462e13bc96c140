import { packageBuild } from '../../tools/tsup.js';

export default packageBuild({
  index: 'src/index.ts',
  kinds: 'src/kinds.ts',
  worker: 'src/worker/process.ts',
});
