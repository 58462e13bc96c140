import { resolve } from 'node:path';
import { packageBuild } from '../../tools/tsup.js';

export default packageBuild(
  { index: 'src/index.ts', 'rtc-worker': 'src/compile/rtc-worker.ts' },
  {
    async onSuccess() {
      // This package's own kernels are built by what was just built.
      const built = (await import(resolve('dist/index.js'))) as typeof import('./src/index.js');
      await built.prebuildKernels('kernels');
    },
  },
);
