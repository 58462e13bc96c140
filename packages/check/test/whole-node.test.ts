import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { discoverDevices, runChecks } from '@gpu/check';
import { WorkerProcess } from '@gpu/core/worker';
import { exitStatus } from '@gpu/report';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { folderOf } from '../../fleet/test/report-folder.js';
import { floorsAt } from '../src/siblings.js';
import { raced, samples, spans, stuck, touchy } from './sample-checks.js';

afterEach(() => vi.unstubAllEnvs());
const withDevices = (count) => vi.stubEnv('GPU_SDK_EMULATOR_DEVICES', String(count));
const [beside, alone, node] = spans;
const statuses = ({ results }) => results.map(({ status }) => status).join(' ');
const severalCores = availableParallelism() > 1;

it.skipIf(!severalCores)(
  'overlaps only the checks that allow it, and no more of them than it has cores',
  async () => {
    withDevices(3);
    const { results } = await runChecks(spans, {
      options: { spanMs: 1500 },
      only: ['span.beside', 'span.alone'],
    });
    const times = results.map(({ id, summary }) => ({ id, ...JSON.parse(summary) }));
    const runningAt = (moment) => times.filter(({ began, ended }) => began <= moment && moment < ended);
    const company = times.map(({ began }) => runningAt(began).map(({ id }) => id));
    expect(company.filter((ids) => ids.includes(alone.id))).toEqual(Array(3).fill([alone.id]));
    const most = Math.max(...company.map(({ length }) => length));
    expect(most).toBeGreaterThan(1);
    expect(most).toBeLessThanOrEqual(availableParallelism());
  },
);

it.skipIf(!severalCores)('repeats alone a check that was inconclusive beside others', async () => {
  withDevices(2);
  const onEvent = vi.fn();
  const report = await runChecks([touchy], { options: { flag: join(folderOf(), 'flag') }, onEvent });
  expect(statuses(report)).toBe('pass pass');
  expect(onEvent.mock.calls.map(([{ type }]) => String(type)).sort()).toEqual([
    'devices',
    'result',
    'result',
    'start',
    'start',
  ]);
});

it('gives up a GPU that hangs, and goes on without it, also in a check of the whole node', async () => {
  withDevices(3);
  const report = await runChecks(spans, { options: { 'hang beside': 1 }, timeoutMs: 4000 });
  expect(statuses(report)).toBe('pass pass error inconclusive pass pass pass inconclusive pass');
  expect(report.results[3].summary).toBe('not run, since this GPU did not finish span.beside');
  expect(JSON.parse(report.results[6].summary)).toMatchObject({ among: 2, partOfNode: true });
  expect(report.verdict).toEqual({
    status: 'error',
    action: 'reset',
    reason: 'GPU 1 (ffff:01:00.0) span.beside: timed out after 4 s (emulated)',
  });
});

it('gives up a lone GPU at its second hang', async () => {
  const options = { 'hang beside': 0, 'hang alone': 0 };
  expect(statuses(await runChecks(spans, { options, timeoutMs: 3000 }))).toBe('error error inconclusive');
});

it('keeps a GPU that crashed out of a check of the whole node, and blames no GPU for a crash of that', async () => {
  withDevices(3);
  const kept = await runChecks([beside, node], { options: { 'crash beside': 0, 'crash node': 0 } });
  expect(statuses(kept)).toBe('error pass pass inconclusive pass pass');
  const shared = await runChecks([node], { options: { 'crash node': 0 } });
  expect(statuses(shared)).toBe('error inconclusive inconclusive inconclusive');
  expect(shared.results[0]).toMatchObject({ id: node.id, device: null });
});

it('does not let the first GPU keep the node to itself until the deadline, and blames it once the others are quick', async () => {
  withDevices(2);
  const report = await runChecks([alone], { options: { 'hang alone': 0 }, deadlineMs: 20_000 });
  expect(statuses(report)).toBe('error pass');
  expect(report.results[0].summary).toMatch(/^timed out after .*, where like GPUs took/);
  expect(report.interrupted).toBeUndefined();
});

it('says that the run was cut short when a check loses its turn, though the deadline itself never comes', async () => {
  withDevices(2);
  const options = { 'hang alone': 0, spanMs: 1500 };
  const report = await runChecks([alone], { options, deadlineMs: 20_000 });
  expect([statuses(report), report.interrupted]).toEqual(['inconclusive pass', true]);
  expect(report.results[0].seen).toMatch(/^it was stopped after [\d.]+ s\nits last progress: begun$/);
});

const begins = ({ type, id, device }, check, index) =>
  type === 'progress' && id === check.id && device === index;

it('blames no GPU for a time in which the runner itself stood still, as after Ctrl-Z', async () => {
  withDevices(2);
  const onEvent = (event) => {
    if (begins(event, alone, 1)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 8000);
  };
  const report = await runChecks([beside, alone], { options: { spanMs: 100 }, deadlineMs: 30_000, onEvent });
  expect(statuses(report)).toBe('pass pass pass pass');
});

it('waits only once for processes that a driver keeps alive at the end of a run', async () => {
  withDevices(2);
  const steps = [];
  const dispose = WorkerProcess.prototype[Symbol.asyncDispose];
  const slow = vi.spyOn(WorkerProcess.prototype, Symbol.asyncDispose).mockImplementation(async function () {
    steps.push('killed');
    await Promise.all([dispose.call(this), sleep(200)]);
    steps.push('gone');
  });
  onTestFinished(() => slow.mockRestore());
  const stop = new AbortController();
  const onEvent = (event) => begins(event, alone, 0) && stop.abort();
  await runChecks([beside, alone], { options: { 'hang alone': 0 }, signal: stop.signal, onEvent });
  expect(steps).toEqual(['killed', 'killed', 'gone', 'gone']);
});

it('blames the driver when it does not start again, and finishes the GPUs that have a process', async () => {
  withDevices(3);
  const onEvent = ({ type }) => type === 'devices' && withDevices(0);
  const report = await runChecks([beside, alone], { onEvent });
  expect(statuses(report)).toBe(`error pass pass${' inconclusive'.repeat(4)}`);
  expect(report.verdict).toMatchObject({ action: 'drain', reason: expect.stringMatching(/^node.driver: /) });
  expect(exitStatus(report)).toBe(1);
});

it('neither passes nor blames the GPUs that the deadline cuts short, or never lets it reach', async () => {
  withDevices(3);
  const report = await runChecks(spans, { options: { spanMs: 60_000 }, deadlineMs: 4900, expectDevices: 3 });
  expect(statuses(report)).toBe(`pass${' inconclusive'.repeat(9)}`);
  expect(report).toMatchObject({ interrupted: true, deadlineMs: 4900, verdict: { action: 'recheck' } });
  expect(report.results.at(-1).summary).toBe('the deadline of 4.9 s left no time to finish it');
  expect(exitStatus(report)).toBe(4);
});

it('chooses devices by index, UUID or PCI address, as the tools write them, and records the choice', async () => {
  withDevices(6);
  const { uuid } = (await discoverDevices())[3];
  const passive = samples.slice(0, 1).map((check) => ({ ...check, level: 'passive' }));
  const devices = ['0000FFFF:04:00.0', uuid.slice(4).toUpperCase(), 1, 4];
  expect(await runChecks(passive, { devices, nodeName: 'n1' })).toMatchObject({
    host: { name: 'n1' },
    devices: [{ index: 1 }, { index: 3 }, { index: 4 }],
    chosenDevices: devices.map(String),
    visibleDevices: 6,
    verdict: { reason: '3 passed on 3 GPUs of 6 (emulated)' },
  });
  // With no domain, an address is in the domain 0.
  await expect(runChecks(passive, { devices: ['04:00.0'] })).rejects.toMatchObject({ code: 'no-device' });
  await expect(runChecks(passive, { devices: [] })).rejects.toThrow('devices must be a list of one or more');
});

it('leaves out what is skipped, and records that, but refuses a prefix of no check and a run of nothing', async () => {
  const skip = ['stuck', 'raced'];
  const report = await runChecks([beside, stuck, raced], { skip });
  expect(report).toMatchObject({ skip, level: 'quick', results: [{ id: beside.id }] });
  await expect(runChecks(spans, { skip: ['spam'] })).rejects.toMatchObject({ code: 'unknown-check' });
  await expect(runChecks(spans, { skip: ['span'] })).rejects.toThrow('leaves a check to run');
});

it('holds siblings to the tolerance that is given', async () => {
  withDevices(2);
  const run = (speeds, tolerance) => runChecks([raced], { level: 'full', options: { speeds }, tolerance });
  expect(statuses(await run('100 85', 0.1))).toBe('pass fail');
  expect(statuses(await run('100 70', 0.4))).toBe('pass pass');
});

it('takes the tolerance as a share of the usual figure, as a merge does, also where lower is better', () => {
  const measurements = {
    time: { value: 1, better: 'lower' },
    link: { value: 1, better: 'higher', tolerance: 0.5 },
  };
  // A time of 125% is a speed of 80%.
  expect(floorsAt(0.25, { time: 0, link: 0 }, [{ measurements }])).toEqual({ time: 0.8, link: 0.5 });
});
