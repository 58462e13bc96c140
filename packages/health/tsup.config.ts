import { prebuildKernels } from '@gpu/hip-native';
import { packageBuild } from '../../tools/tsup.js';

export default packageBuild(
  { index: 'src/index.ts' },
  {
    // The checks find themselves by their module's URL.
    splitting: false,
    async onSuccess() {
      await prebuildKernels('kernels');
    },
  },
);
