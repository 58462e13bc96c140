import { expect, it } from 'vitest';
import { gpu } from '../../../tools/testing/cli.js';

async function check(args, count, fault) {
  const env = { GPU_SDK_EMULATOR_DEVICES: String(count), GPU_SDK_EMULATOR_FAULT: fault };
  const { status, stdout } = await gpu(['check', '--format', 'json', ...args], { env });
  const report = JSON.parse(stdout);
  const statusesOf = (index) =>
    report.results.filter(({ device }) => device === index).map((one) => one.status);
  return { ...report, status, statusesOf };
}

it(
  'gives seven GPUs all their results within the deadline, while the eighth hangs',
  { timeout: 180_000 },
  async () => {
    const { status, statusesOf, verdict, interrupted, results } = await check(
      ['--deadline', '150'],
      8,
      'hang@0',
    );
    expect(statusesOf(0)).toEqual(['skip', 'error', ...Array(14).fill('inconclusive')]);
    for (let gpu = 1; gpu < 8; gpu++) expect(statusesOf(gpu)).toEqual(['skip', ...Array(15).fill('pass')]);
    expect(verdict.reason).toMatch(/^GPU 0 \(ffff:00:00.0\) health.units: timed out .* where like GPUs took/);
    expect([status, interrupted, results.length]).toEqual([1, undefined, 128]);
  },
);

it("names the GPU that hangs in a burn, and keeps the others' results", async () => {
  const { results } = await check(
    ['--only', 'health.burn', '--duration', '0.2', '--timeout', '18'],
    2,
    'hang@1',
  );
  expect(results).toMatchObject([
    { device: 0, status: 'pass' },
    { device: 1, status: 'error', action: 'reset' },
  ]);
});

it("does not hold the links of some of a node's GPUs to a full mesh, nor offer their count for comparison", async () => {
  const args = ['--only', 'health.links', '--device', '0,1,ffff:02:00.0', '--device', '3'];
  const { status, results } = await check(args, 5, 'no-link@1');
  expect(results.map((one) => one.status)).toEqual(['pass', 'warn', 'warn', 'pass']);
  expect([status, results[0].measurements.directPeers]).toEqual([0, { value: 3, kind: 'info' }]);
});
