import { defineConfig } from 'vitest/config';
import { pageScriptsInTests } from './tools/build/page-scripts.js';

/** Files named `*.device.test.ts` state how any GPU behaves: CI runs them on the emulator, `test:gpu` on hardware. */
const onHardware = process.env.GPU_SDK_TEST_HARDWARE === '1';

export default defineConfig({
  plugins: [pageScriptsInTests],
  esbuild: { target: 'node20' },
  test: {
    include: onHardware
      ? ['packages/*/test/**/*.device.test.ts']
      : ['packages/*/test/**/*.test.ts', 'tools/test/**/*.test.ts'],
    env: onHardware ? {} : { GPU_SDK_BACKEND: 'emulator' },
    // Two test files on one GPU would disturb each other's measurements.
    fileParallelism: !onHardware,
    maxWorkers: onHardware ? 1 : 2,
    testTimeout: Number(process.env.GPU_SDK_TEST_TIMEOUT_MS ?? 60_000),
    hookTimeout: Number(process.env.GPU_SDK_TEST_TIMEOUT_MS ?? 60_000),
    // Built packages start worker processes and load addons, so Node must load them as they are.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
  },
});
