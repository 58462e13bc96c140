import { packageBuild } from '../../tools/tsup.js';

export default packageBuild(['src/index.ts', 'src/readers/scan-worker.ts', 'src/device.ts']);
