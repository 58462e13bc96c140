import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, it } from 'vitest';
import { gpu, gpuBin, startNode } from '../../../tools/testing/cli.js';

const folder = mkdtempSync(join(tmpdir(), 'gpu-coop-'));
afterAll(() => rmSync(folder, { recursive: true }));

const coop = (args: string[], { input, fault = '' } = {}) =>
  gpu(['coop', '--backend', 'emulator', '--repeats', '1', ...args], {
    input,
    env: { GPU_SDK_EMULATOR_FAULT: fault },
  });

it('shows the half mode by default, with lanes, policy and spread', async () => {
  const { status, stdout, stderr } = await coop([]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/^coop.streams.half\n[^]*coop-2 +\|·+▄+\|[^]*An ordinary launch ran beside/);
  expect(stdout).toMatch(/PASS: serialized: two cooperative \/ one 2.00 ± .*emulated/);
});

it('stores a report with its timeline, which gpu report reads', async () => {
  const file = join(folder, 'full.json');
  expect((await coop(['--mode', 'full', '--output', file])).status).toBe(0);
  const { results, timeline } = JSON.parse(readFileSync(file, 'utf8'));
  expect(results).toMatchObject([{ id: 'coop.streams.full', status: 'pass' }]);
  expect(timeline.launches.map(({ blockUnit }) => blockUnit.length)).toEqual([128, 128, 128]);
  expect((await gpu(['report', file])).stdout).toMatch(/^coop.streams.full\n[^]*coop-2 +\|[^]*Policy seen/);
});

describe('gpu report on a file of the first release', () => {
  const file = fileURLToPath(new URL('../../../tools/test/released/stored/h100-coop.json', import.meta.url));
  const stored = JSON.parse(readFileSync(file, 'utf8'));

  it.each([
    ['text', /coop-1 +\|·+▄+\|[^]*waited for another[^]*2113 +4224[^]*PASS: serialized/],
    ['html', /6337 blocks on 132 of 132 units[^]*<canvas id="timeline"[^]*twoOverOne[^]*580.178.04/],
    ['trace', /unit 131 \(slot 31\)/],
    ['markdown', /coop-1 .* 2113 /],
  ])('shows the timeline as %s', async (format, pattern) => {
    expect((await gpu(['report', file, '--format', format])).stdout).toMatch(pattern);
  });

  it('keeps all of it as JSON', async () => {
    expect(JSON.parse((await gpu(['report', file, '--format', 'json'])).stdout)).toEqual(stored);
  });

  it.each([
    [{ blockUnit: [1] }, /launches\[0\].blockUnit.length must be 2113/],
    [{ stream: 'other' }, /launches\[0\].stream must be one of the streams/],
    [{ startMs: 'soon' }, /launches\[0\].startMs must be a number/],
  ])('refuses a launch with %j', async (change, message) => {
    const launches = stored.timeline.launches.map((launch) => ({ ...launch, ...change }));
    const input = JSON.stringify({ ...stored, timeline: { ...stored.timeline, launches } });
    expect(await gpu(['report', '-'], { input })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

it('does not write over its own scenario', async () => {
  const [file, scenario] = [join(folder, 'mine.json'), '{"launches": [{"name": "a"}]}'];
  writeFileSync(file, scenario);
  expect((await coop([file, '--output', file])).status).toBe(2);
  expect(readFileSync(file, 'utf8')).toBe(scenario);
});

it.each(['SIGTERM', 'SIGINT'])('exits 130 on %s while it measures', async (signal) => {
  const env = { GPU_SDK_EMULATOR_FAULT: 'hang' };
  // The warning comes once the command is running, and the fault keeps it from ever ending by itself.
  const { child, finished } = startNode([gpuBin, 'coop', '--backend', 'emulator', '--expect', 'concurrent'], {
    env,
  });
  await once(child.stderr, 'data');
  await setTimeout(500);
  child.kill(signal);
  expect((await finished).status).toBe(130);
});

it.each([
  ['trace', /"traceEvents":\[/],
  ['html', /<canvas id="timeline"/],
  ['junit', /<testcase [^>]*coop.streams.least/],
  ['csv', /^Launch,Kind,Blocks/],
  ['markdown', /\| Launch /],
])('writes --format %s', async (format, pattern) => {
  expect((await coop(['--mode', 'least', '--format', format])).stdout).toMatch(pattern);
});

it('exits 1 where an expectation fails, and says so beside a trace too', async () => {
  const input = 'launches: [{name: a}, {name: b}]\nexpect: [{overlaps: [a, b]}]';
  expect((await coop(['-'], { input })).status).toBe(0);
  const { status, stdout, stderr } = await coop(['-', '--format', 'trace'], { input, fault: 'single-queue' });
  expect(status).toBe(1);
  expect(JSON.parse(stdout).traceEvents).not.toEqual([]);
  expect(stderr).toContain('fail: coop.scenario: 1 of 1 expectations failed');
  expect((await coop(['--mode', 'least', '--expect', 'concurrent'])).status).toBe(1);
});

it('says that --expect does nothing outside the least mode', async () => {
  const { status, stderr } = await coop(['--expect', 'concurrent']);
  expect(status).toBe(0);
  expect(stderr).toContain('warning: --expect has an effect only with --mode least');
});

it('runs the probes', async () => {
  const { status, stdout } = await coop(['--probe', 'all']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/coop.probe.queues[^]*priority is honoured[^]*Blocks +Barrier \(µs\)/);
});

it.each([
  [
    ['-'],
    'launches:\n- name: a\n  kind: cooperative\n  blocks: 129',
    /:4:3: launches\[0\].blocks must be at most 128/,
  ],
  [['-'], 'launches: [{name: a, block: 1}]', /:1:22: launches\[0\].block is an unknown key/],
  [['no-such.yaml'], '', /no-such.yaml/],
  [['-', '--mode', 'half'], '', /--mode cannot be used with a scenario file/],
  [['--mode', 'most'], '', /least, half, full/],
  [['--probe', 'speed'], '', /queues, priority, barrier, all/],
  [['--probe', 'all', '--format', 'trace'], '', /--probe has no timeline/],
])('exits 2 for %j with %j', async (args, input, message) => {
  const { status, stdout, stderr } = await coop(args, { input });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
});

it('exits 3 where the device has no cooperative launch', async () => {
  const { status, stdout } = await coop([], { fault: 'no-cooperative-launch' });
  expect(status).toBe(3);
  expect(stdout).toContain('SKIP: the device has no cooperative launch');
});

it('gives up on a kernel that never ends', async () => {
  const { status, stderr } = await coop(['--timeout', '2'], { fault: 'hang' });
  expect(status).toBe(1);
  expect(stderr).toContain('error [timeout]');
});
