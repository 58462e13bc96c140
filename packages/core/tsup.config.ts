import { packageBuild } from '../../tools/tsup.js';

export default packageBuild(
  ['src/index.ts', 'src/text.ts', 'src/files.ts', 'src/worker.ts', 'src/command.ts'],
  {
    shims: false,
    // The main entry and `text` also run in a browser, so the libraries that they bundle must not need Node.
    platform: 'neutral',
    external: [/^node:/],
    esbuildOptions(options) {
      options.conditions = ['browser'];
      options.mainFields = ['browser', 'module', 'main'];
    },
  },
);
