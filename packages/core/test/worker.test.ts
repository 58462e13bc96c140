import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { GpuError, InputError, WorkerError } from '../src/index.js';
import { WorkerProcess } from '../src/worker.js';

function start(options) {
  const worker = new WorkerProcess(new URL('./sample-worker.js', import.meta.url), {
    name: 'The sample',
    ...options,
  });
  onTestFinished(() => worker[Symbol.asyncDispose]());
  return worker;
}

function isRunning(pid) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z');
  } catch {
    return false;
  }
}

it('answers each of several calls, typed arrays included', async () => {
  const worker = start({ serialization: 'advanced' });
  expect(
    await Promise.all([worker.call('plod', [1, 50]), worker.call('echo', [Uint8Array.of(1, 2)])]),
  ).toEqual([undefined, Uint8Array.of(1, 2)]);
  await worker.close();
  expect(isRunning(worker.pid)).toBe(false);
});

it('carries an error whole, and lives on', async () => {
  const worker = start();
  const error = await worker.call('throwNested', []).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(GpuError);
  expect(error).not.toBeInstanceOf(WorkerError);
  expect(error).toMatchObject({
    name: 'GpuError',
    code: 'timeout',
    reason: 'It failed.',
    message: 'It failed.\nTry again.',
    status: 7,
  });
  expect(error.stack).toContain('sample-worker.js');
  expect(error.cause).toBeInstanceOf(InputError);
  expect(error.cause.code).toBe('file-unwritable');
  await expect(worker.call('unsendable', [])).rejects.toThrow(TypeError);
  expect(await worker.call('echo', [3])).toBe(3);
});

it('gives the first call the error of the preparation', async () => {
  await expect(start({ env: { UNPREPARED: '1' } }).call('echo', [1])).rejects.toMatchObject({
    code: 'no-addon',
  });
});

it('reports a crash with its signal and last words, to that call and to later ones', async () => {
  const worker = start();
  const crash = { code: 'worker-crashed', crash: { ending: 'SIGSEGV', output: 'last words' } };
  await expect(worker.call('crash', [])).rejects.toMatchObject(crash);
  await expect(worker.call('echo', [1])).rejects.toMatchObject(crash);
  expect([await worker.ended, worker.alive]).toMatchObject([crash, false]);
});

it('does not call an end with another status a clean one', async () => {
  const worker = start();
  await worker.call('failAtExit', []);
  await expect(worker.close()).rejects.toThrow('The sample crashed (exit status 9).');
});

it('ends the worker and its children when a call is aborted', async () => {
  const [worker, stop] = [start(), new AbortController()];
  let child;
  const onProgress = (pid) => ((child = pid), stop.abort());
  await expect(worker.call('hang', [], { signal: stop.signal, onProgress })).rejects.toMatchObject({
    code: 'aborted',
  });
  await vi.waitFor(() => expect([worker.pid, child].filter(isRunning)).toEqual([]), 10_000);
});

it('times a call as a whole, or from its last progress', async () => {
  const worker = start();
  await worker.call('echo', [0]);
  await worker.call('plod', [30, 50], { timeoutMs: 1000, progressRestartsTimeout: true });
  await expect(worker.call('plod', [30, 50], { timeoutMs: 1000 })).rejects.toThrow(
    'The sample did not finish "plod" within 1 s.',
  );
  await worker.ended;
  expect(isRunning(worker.pid)).toBe(false);
});
