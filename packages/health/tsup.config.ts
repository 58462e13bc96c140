import { prebuildKernels } from '@gpu/hip-native';
import { packageBuild } from '../../tools/tsup.js';

export default packageBuild(
  { index: 'src/index.ts' },
  {
    // The checks find themselves by their module's URL.
    splitting: false,
    async onSuccess() {
      // Each of these generations added formats to the matrix unit.
      await prebuildKernels('kernels', { alsoFor: [75, 80] });
    },
  },
);
