import { prebuildKernels } from '@gpu/hip-native';
import { packageBuild } from '../../tools/tsup.js';

export default packageBuild(
  {
    index: 'src/index.ts',
    device: 'src/device.ts',
    files: 'src/files.ts',
    kinds: 'src/kinds.ts',
    numbers: 'src/numbers.ts',
    report: 'src/report.ts',
    'scan-worker': 'src/readers/scan-worker.ts',
    'demangle-worker': 'src/report/names/demangle-worker.ts',
    // These are the targets of `imports` in package.json.
    'read-path': 'src/readers/files/read-path.ts',
    'no-file-system': 'src/readers/files/no-file-system.ts',
  },
  {
    external: [/^#/],
    // In CommonJS, each call into another package goes through a getter, and the readers make millions of them.
    noExternal: ['@gpu/core/binary'],
    async onSuccess() {
      await prebuildKernels('kernels');
    },
  },
);
