import { packageBuild } from '../../tools/tsup.js';

export default packageBuild(
  [
    'src/index.ts',
    'src/text.ts',
    'src/binary.ts',
    'src/demangler.ts',
    'src/files.ts',
    'src/worker.ts',
    'src/command.ts',
  ],
  {
    shims: false,
    loader: { '.wasm': 'base64' },
    // The main entry, `text`, `binary` and `demangler` also run in a browser, so the libraries that they bundle must not need Node.
    platform: 'neutral',
    external: [/^node:/],
    esbuildOptions(options) {
      options.conditions = ['browser'];
      options.mainFields = ['browser', 'module', 'main'];
    },
  },
);
