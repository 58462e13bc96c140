import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { readScenario, runMode, runScenario } from '@gpu/coop-streams';
import { openDevice } from '@gpu/hip-native';
import { afterAll, afterEach, expect, it, vi } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';
import { kernelPrototype } from './launches.js';

const device = await openDevice();
const everyKernel = await kernelPrototype(device);
afterAll(() => device.dispose());
afterEach(() => void vi.restoreAllMocks());

const once = { repeats: 1 };
const byName = ({ timeline }) => Object.fromEntries(timeline.launches.map((launch) => [launch.name, launch]));

it('records the start, end and unit of every block', async () => {
  const { a } = byName(
    await runScenario(device, { launches: [{ name: 'a', blocks: '200%', threads: 256 }] }, once),
  );
  expect(a.blocks).toBe(2 * a.capacity);
  expect(a.peakBlocks).toBe(a.capacity);
  expect(a.blockUnit).toHaveLength(a.blocks);
  expect(new Set(a.blockUnit).size).toBe(device.info.units);
  expect(a.blockEndMs.filter((endMs, at) => endMs - a.blockStartMs[at] < 1.9999)).toEqual([]);
  expect(a.spanMs).toBeGreaterThanOrEqual(4);
  expect(a.spanMs).toBeLessThan(6);
});

it('keeps to waits, stream order and delays, also where a wait names a later launch', async () => {
  const launches = [
    { name: 'c', waitFor: ['b'], delayMs: 3 },
    { name: 'a', stream: 's' },
    { name: 'b', stream: 's', kind: 'cooperative' },
  ];
  const { a, b, c } = byName(await runScenario(device, { launches }, once));
  expect(b.readyMs).toBe(a.endMs);
  expect(b.startMs).toBeGreaterThanOrEqual(a.endMs);
  expect(c.readyMs).toBeCloseTo(b.endMs + 3, 5);
  expect(c.queuedMs).toBeGreaterThanOrEqual(0);
  expect(c.queuedMs).toBeLessThan(1);
});

it('is not shaped by a host that stalls between launches', async () => {
  const original = Reflect.get(everyKernel, 'launch');
  const launch = vi.spyOn(everyKernel, 'launch').mockImplementation(function (...values) {
    original.apply(this, values);
    // Asking makes the emulator start what it has been given, as a GPU does unasked.
    device.stream.isIdle();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  });
  const scenario = { launches: [{ name: 'a' }, { name: 'b' }], expect: [{ overlaps: ['a', 'b'] }] };
  const report = await runScenario(device, scenario, once);
  expect(launch).toHaveBeenCalled();
  expect(report.results[0].status).toBe('pass');
  expect(report.timeline.overlaps[0].overlapMs).toBeGreaterThan(1.5);
});

it('lets a cooperative grid have the whole device, so the gate takes none of it', async () => {
  const launches = [{ name: 'a', kind: 'cooperative', blocks: '100%' }];
  const { a } = byName(await runScenario(device, { launches }, once));
  expect(a.peakBlocks).toBe(a.capacity);
});

it('gives each block its shared memory', async () => {
  const shared = device.info.limits.sharedPerBlock;
  const launches = [{ name: 'a', blocks: '200%', shared: `${shared / 1024} KiB` }];
  const { a } = byName(await runScenario(device, { launches }, once));
  expect(a.shared).toBe(shared);
  expect(a.peakBlocks).toBeLessThanOrEqual(2 * device.info.units);
});

it.skipIf(!device.info.capabilities.clusterLaunch)('launches whole clusters', async () => {
  const shared = device.info.limits.sharedPerBlock;
  const launches = [{ name: 'a', kind: 'cluster', clusterSize: 4, blocks: '100% + 5', shared }];
  const { a } = byName(await runScenario(device, { launches }, once));
  expect(a.blocks).toBe(a.capacity + 4);
  expect(a.peakBlocks).toBe(a.capacity);
  expect(a.capacity % 4).toBe(0);
});

it.each([
  [{ overlaps: ['a', 'c'] }, 'pass'],
  [{ overlaps: ['a', 'b'] }, 'fail'],
  [{ after: ['b', 'a'] }, 'pass'],
  [{ after: ['a', 'b'] }, 'fail'],
  [{ after: ['c', 'a'] }, 'fail'],
  [{ ratio: { of: ['a', 'b'], to: ['b'], min: 1.8, max: 2.2 } }, 'pass'],
  [{ ratio: { of: ['a', 'b'], to: ['a'], max: 1.5 } }, 'fail'],
  [{ ratio: { of: ['a', 'c'], to: ['a'], min: 1.5 } }, 'fail'],
])('judges %j as %s', async (expectation, status) => {
  const launches = [{ name: 'a' }, { name: 'b', waitFor: ['a'] }, { name: 'c' }];
  const [result] = (await runScenario(device, { launches, expect: [expectation] }, once)).results;
  expect(result.status).toBe(status);
  expect(Boolean(result.expected && result.seen && result.advice)).toBe(status === 'fail');
});

it.each([
  [
    { kind: 'cooperative', blocks: '100% + 1' },
    'scenario-over-capacity',
    /launches\[1\]\.blocks must be at most \d+/,
  ],
  [
    { blocks: 500_000 },
    'scenario-too-large',
    /launches\[1\]\.blocks .* 500001 blocks, past the limit of 500000/,
  ],
  [{ blocks: '400%', durationMs: 9000 }, 'scenario-too-large', /durationMs .* 36 s, past the limit of 30 s/],
  [{ blocks: '0%' }, 'invalid-scenario', /at least one block/],
  [
    { shared: '1MiB' },
    'invalid-argument',
    /launches\[1\]\.shared must be an integer from 0 to \d+; got 1048576/,
  ],
  [{ waitFor: ['b'] }, 'scenario-cycle', /b waits for b/],
  [{ colour: 'red' }, 'invalid-scenario', /launches\[1\]\.colour is an unknown key/],
])('refuses %j before anything launches', async (keys, code, message) => {
  const launch = vi.spyOn(everyKernel, 'launch');
  const error = await runScenario(device, { launches: [{ name: 'a' }, { name: 'b', ...keys }] }).catch(
    (e) => e,
  );
  expect([error.name, error.code]).toEqual(['InputError', code]);
  expect(error.message).toMatch(message);
  expect(launch).not.toHaveBeenCalled();
});

it('stops when it is aborted, and leaves the device usable', async () => {
  const running = runScenario(
    device,
    { launches: [{ name: 'a', durationMs: 300 }] },
    { signal: AbortSignal.timeout(50) },
  );
  await expect(running).rejects.toMatchObject({ code: 'aborted' });
  expect((await runMode(device, 'least', once)).results[0].status).toBe('pass');
});

it('passes the example scenario', async () => {
  const scenario = await readScenario(fileURLToPath(new URL('../examples/pipeline.yaml', import.meta.url)));
  const { results } = await runScenario(device, scenario, once);
  expect(results).toMatchObject([{ id: 'coop.scenario.pipeline', status: 'pass' }]);
});

it("runs the README's example", async () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
  expect(read('../README.md')).toContain(read('../examples/trace.ts'));
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  const { stdout } = await startNode(['--import', 'tsx', 'examples/trace.ts'], { cwd }).finished;
  expect(stdout).toMatch(
    /^pass\n[^]*An ordinary launch ran beside a cooperative one \(persistent, request\)/,
  );
});
