import { defineConfig } from 'vitest/config';

/** `npm run test:install`: makes a release, and uses it from outside the checkout as users do. */
export default defineConfig({
  test: {
    include: ['tools/test/install/*.install.ts'],
    globalSetup: 'tools/test/install/release-to-loopback.ts',
    reporters: 'verbose',
    maxWorkers: 2,
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
