import { packageBuild } from '../../tools/tsup.js';

export default packageBuild(['src/main.ts'], { format: ['esm'] });
