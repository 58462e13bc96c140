import { prebuildKernels } from '@gpu/hip-native';
import { packageBuild } from '../../tools/tsup.js';

export default packageBuild(
  { index: 'src/index.ts', kinds: 'src/kinds/index.ts', 'worker-process': 'src/worker/process.ts' },
  {
    onSuccess: async () => {
      await prebuildKernels('kernels');
    },
  },
);
