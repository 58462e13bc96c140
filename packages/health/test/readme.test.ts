import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';

it("runs the README's example, which names a wrong unit", async () => {
  const { stdout } = await startNode(['--import', 'tsx', 'examples/suspects.ts'], {
    cwd: fileURLToPath(new URL('..', import.meta.url)),
    env: { GPU_SDK_EMULATOR_FAULT: 'wrong-unit', GPU_SDK_EMULATOR_FAULT_UNIT: '1' },
  }).finished;
  expect(stdout).toMatch(/GPU 0, health.units: fail: .*\n {2}unit 1 is to blame\n$/);
});
