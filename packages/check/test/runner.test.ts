import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { allowingForFamily, defineCheck, discoverDevices, loadChecks, runChecks } from '@gpu/check';
import { afterEach, expect, it, vi } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';
import { isRunning } from '../../../tools/testing/processes.js';
import { careless, stuck, samples } from './sample-checks.js';

const cwd = fileURLToPath(new URL('..', import.meta.url));
const last = samples.at(-1)!;
afterEach(() => vi.unstubAllEnvs());

it("keeps every other result when a check fails, throws, crashes or loses the device's context", async () => {
  const { results } = await runChecks(samples, { options: { word: 'hello' }, scale: 0.5 });
  expect(results.slice(1).map(({ id, status, summary }) => [id.slice(7), status, summary])).toEqual([
    ['setting', 'pass', '0 hello 0.5'],
    ['skips', 'skip', 'not on emu1'],
    ['fails', 'fail', 'wrong'],
    ['throws', 'error', expect.stringContaining('No room for')],
    ['crashes', 'error', 'its process crashed (SIGKILL)'],
    ['no-verdict', 'error', expect.stringContaining('status in the verdict of sample.no-verdict must be')],
    ['faults', 'error', expect.stringContaining('hipErrorIllegalAddress')],
    ['last', 'pass', '7'],
  ]);
  for (const result of results.filter(({ status }) => status === 'error')) {
    expect([result.expected, result.seen, result.advice]).toEqual(Array(3).fill(expect.stringMatching(/./)));
  }
  expect(results[5]!.seen).toBe('last words');
  expect(isRunning(Number(results[0]!.summary))).toBe(false);
});

it('keeps a careless check from spoiling the report', async () => {
  const { results } = await runChecks(careless);
  expect(results.map(({ id, device, status, summary }) => [id.slice(9), device, status, summary])).toEqual([
    ['renames', 0, 'pass', 'ran'],
    ['no-reason', 0, 'pass', 'ran'],
    ['async-skip', 0, 'error', expect.stringContaining('what skip of careless.async-skip returns must be')],
    ['unexplained', 0, 'error', expect.stringContaining('expected in the verdict of')],
    ['evidence', 0, 'error', expect.stringContaining('evidence in the verdict of')],
    ['kind', 0, 'error', expect.stringMatching(/^measurements.a.kind in the verdict of .* capacity/)],
    ['plot', 0, 'error', expect.stringContaining('evidence[0].plot.x in the verdict of')],
  ]);
  expect(() => defineCheck({ ...last, timeoutMs: Infinity })).toThrow('timeoutMs of sample.last must be');
  await expect(discoverDevices({ timeoutMs: Infinity })).rejects.toThrow('timeoutMs must be');
});

it('ends a hung check with its children, and goes on', async () => {
  let pids: number[] = [];
  const { results } = await runChecks([last, stuck, samples[0]!], {
    onEvent: (event) => {
      if (event.type === 'progress') pids = event.message.split(' ').map(Number);
    },
  });
  expect(results.map(({ status }) => status)).toEqual(['pass', 'error', 'pass']);
  expect(results[1]!.summary).toBe('timed out after 5 s');
  await expect.poll(() => pids.map(isRunning)).toEqual([false, false]);
});

it('keeps the results so far when it is interrupted', async () => {
  const stop = new AbortController();
  const { results } = await runChecks([last, stuck, samples[0]!], {
    signal: stop.signal,
    onEvent: (event) => {
      if (event.type === 'progress') stop.abort();
    },
  });
  expect(results.map(({ status }) => status)).toEqual(['pass', 'inconclusive', 'inconclusive']);
});

it('leaves no worker when the runner is killed, even a stuck one', async () => {
  const code = `
    import { runChecks } from '@gpu/check';
    import { stuck } from './test/sample-checks.js';
    await runChecks([stuck], { onEvent: (event) => event.type === 'progress' && setTimeout(() => console.log(event.message), 100) });`;
  const { child } = startNode(['--input-type=module', '-e', code], { cwd });
  const line = await new Promise<string>((resolve) => child.stdout!.once('data', resolve));
  const [worker, sleeper] = line.split(' ').map(Number);
  child.kill('SIGKILL');
  process.kill(sleeper!);
  await expect.poll(() => isRunning(worker!), { timeout: 10_000 }).toBe(false);
});

it('checks every visible device, or the one named, and counts them', async () => {
  vi.stubEnv('GPU_SDK_EMULATOR_DEVICES', '3');
  const run = (options: object) => runChecks(samples, { only: ['sample.se'], ...options });
  const all = await run({ expectDevices: 3 });
  expect(all.results.map(({ device, status, summary }) => [device, status, summary[0]])).toEqual([
    [null, 'pass', '3'],
    [0, 'pass', '0'],
    [1, 'pass', '1'],
    [2, 'pass', '2'],
  ]);
  expect(all.devices.map(({ emulated }) => emulated)).toEqual([true, true, true]);

  const one = await run({ device: 2, expectDevices: 4 });
  expect(one.results.map(({ device, status }) => [device, status])).toEqual([
    [null, 'fail'],
    [2, 'pass'],
  ]);
  await expect(run({ device: 3 })).rejects.toMatchObject({ code: 'no-device' });
});

it("never gives one GPU another's results, when the devices are renumbered after a crash", async () => {
  vi.stubEnv('GPU_SDK_EMULATOR_DEVICES', '2');
  const { results } = await runChecks(samples, {
    only: ['sample.crashes', 'sample.last'],
    device: 0,
    onEvent: ({ type }) => {
      if (type === 'result') vi.stubEnv('HIP_VISIBLE_DEVICES', '1');
    },
  });
  expect(results[1]).toMatchObject({
    status: 'error',
    summary: expect.stringContaining('is now another GPU'),
  });
});

it('keeps the results so far when no process can be started, and blames no GPU for that', async () => {
  const code = `
    import { openSync } from 'node:fs';
    import { runChecks } from '@gpu/check';
    import { samples } from './test/sample-checks.js';
    const exhaust = () => { try { for (;;) openSync('/dev/null'); } catch {} };
    const only = ['sample.fails', 'sample.last'];
    const { results } = await runChecks(samples, { only, onEvent: ({ type }) => type === 'result' && exhaust() });
    console.log(results.map(({ status, seen }) => status + ' ' + seen).join());`;
  const limited = [
    '-c',
    'ulimit -n 128 && exec "$@"',
    'sh',
    process.execPath,
    '--input-type=module',
    '-e',
    code,
  ];
  const { stdout } = await promisify(execFile)('sh', limited, { cwd, timeout: 50_000 });
  expect(stdout).toMatch(/^error No process could be started .*EMFILE.*,fail 3,inconclusive /);
});

it('reports what happens as it happens', async () => {
  const onEvent = vi.fn();
  await runChecks(samples, { only: ['sample.setting', 'sample.last'], onEvent });
  const events = onEvent.mock.calls.map(([event]) => event);
  const types = ['devices', 'start', 'progress', 'result', 'start', 'result'];
  expect(events.map(({ type }) => type).filter((type) => type !== 'output')).toEqual(types);
  expect(events).toContainEqual({ type: 'output', text: 'a word from the check\n' });
});

it('refuses a prefix that picks nothing, a repeated id and what is no check', async () => {
  await expect(runChecks(samples, { only: ['smaple'] })).rejects.toMatchObject({ code: 'unknown-check' });
  await expect(runChecks([last, last])).rejects.toMatchObject({ code: 'duplicate-check' });
  expect(() => defineCheck({ id: 'x' } as never)).toThrow('a check must be an object with');
  await expect(loadChecks('absent.js')).rejects.toMatchObject({ code: 'bad-check-module' });
});

it("runs the README's example", async () => {
  const { status, stdout } = await startNode(['--import', 'tsx', 'examples/run.ts'], { cwd }).finished;
  expect(stdout).toMatch(/site\.free-memory.*100% of its memory is free/);
  expect(status).toBe(0);
});

it('only warns, and asks for the report, where an expectation was measured on another family', () => {
  const failure = { status: 'fail', summary: 'too few', expected: '4', seen: '3', advice: 'Replace it.' };
  expect(allowingForFamily(failure, { arch: 'sm_90' })).toEqual(failure);
  expect(allowingForFamily(failure, { arch: 'gfx942', modes: { computePartition: 'CPX' } })).toMatchObject({
    status: 'warn',
    summary: expect.stringContaining('not been measured on gfx942'),
    seen: '3',
    advice: expect.stringMatching(/CPX.*gpu check --output/),
  });
  expect(allowingForFamily({ ...failure, status: 'inconclusive' }, { arch: 'gfx942' })).toMatchObject({
    status: 'inconclusive',
    advice: expect.stringMatching(/^Replace it\. .*gpu check --output/),
  });
  expect(allowingForFamily({ status: 'pass', summary: 'ok' }, { arch: 'gfx942' }).status).toBe('pass');
});
