import { packageBuild } from '../../tools/tsup.js';

export default packageBuild(
  ['src/index.ts', 'src/text.ts', 'src/binary.ts', 'src/files.ts', 'src/worker.ts', 'src/command.ts'],
  {
    shims: false,
    // The main entry, `text` and `binary` also run in a browser, so the libraries that they bundle must not need Node.
    platform: 'neutral',
    external: [/^node:/],
    esbuildOptions(options) {
      options.conditions = ['browser'];
      options.mainFields = ['browser', 'module', 'main'];
    },
  },
);
