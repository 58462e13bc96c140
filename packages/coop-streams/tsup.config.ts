import { prebuildKernels } from '@gpu/hip-native';
import { packageBuild } from '../../tools/tsup.js';

export default packageBuild(
  { index: 'src/index.ts', 'timeline-page': 'src/page/timeline-page.ts' },
  {
    // The page's script is put in the page whole, and the checks find themselves by their module's URL.
    splitting: false,
    async onSuccess() {
      await prebuildKernels('kernels');
    },
  },
);
