import { prebuildKernels } from '@gpu/hip-native';
import { packageBuild } from '../../tools/tsup.js';

export default packageBuild(['src/index.ts'], {
  onSuccess: async () => void (await prebuildKernels('kernels')),
});
