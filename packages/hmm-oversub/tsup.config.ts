import { prebuildKernels } from '@gpu/hip-native';
import { packageBuild } from '../../tools/tsup.js';

export default packageBuild(
  { index: 'src/index.ts', 'worker-process': 'src/worker/process.ts' },
  {
    onSuccess: async () => {
      await prebuildKernels('kernels');
    },
  },
);
