import { openDevice } from '@gpu/hip-native';
import { expect, it, vi } from 'vitest';
import { failure, kernelFile, sharedDevice } from './shared-device.js';

const { device, module, scale, gate, ticks } = await sharedDevice();
const rest = module.kernel('rest', ['u64']);
const cooperative = module.kernel('count_across_barrier', ['ptr', 'ptr']);

it("times work on the device, by the same clock as the kernels'", async () => {
  using start = device.stream.record({ timed: true });
  rest.launch({ grid: 1, block: 1 }, ticks(20));
  using end = device.stream.record({ timed: true });
  await end.synchronize();
  expect(end.msSince(start)).toBeGreaterThan(19.8);
  using untimed = device.stream.record();
  expect((await failure(() => untimed.msSince(start))).message).toContain('timed: true');
});

it('runs streams independently, until one waits for an event of the other', async () => {
  using other = device.createStream({ priority: device.streamPriorities().greatest });
  using data = await device.upload(Float32Array.of(1));
  using closed = await gate();
  scale.launch({ grid: 1, block: 1, stream: other }, data, 2, 1);
  expect([...(await data.read({ stream: other }))]).toEqual([2]);

  using opened = device.stream.record();
  other.waitFor(opened);
  scale.launch({ grid: 1, block: 1, stream: other }, data, 2, 1);
  expect((await failure(() => other.synchronize({ timeoutMs: 50 }))).code).toBe('timeout');
  expect([opened.isDone(), other.isIdle()]).toEqual([false, false]);
  closed.open();
  expect([...(await data.read({ stream: other }))]).toEqual([4]);
});

it('keeps the event loop running while it waits', async () => {
  using closed = await gate();
  // Only a timer ends the kernel, so a wait that blocked would last to the kernel's deadline.
  setTimeout(closed.open, 30);
  await device.synchronize();
  expect(closed.wasOpened()).toBe(true);
});

it('gives a wait up when it is aborted', async () => {
  using _closed = await gate();
  expect((await failure(() => device.synchronize({ signal: AbortSignal.timeout(10) }))).code).toBe('aborted');
  expect((await failure(() => device.alloc(4, { signal: AbortSignal.abort() }))).code).toBe('aborted');
});

it('defers or refuses whatever would deadlock beside a parked kernel', async () => {
  await device.synchronize();
  using stream = device.createStream({ dedicatedQueue: true });
  const doomed = await device.alloc(1024);
  let closed: Awaited<ReturnType<typeof gate>> | undefined;
  const parking = await stream.park({ reason: 'the test kernel', units: 1, stop: () => closed?.open() });
  closed = await gate(stream);

  doomed.dispose();
  using data = await device.upload(Float32Array.of(3));
  scale.launch({ grid: 1, block: 1 }, data, 2, 1);
  await device.synchronize();
  expect([...(await data.read())]).toEqual([6]);

  const grid = cooperative.maxCooperativeBlocks({ blockSize: 256 });
  for (const action of [
    () => device.loadKernels(kernelFile),
    () => module.kernel('poke', ['ptr', 'u64', 'u32']),
    () => stream.synchronize(),
    () => cooperative.launch({ grid, block: 256, cooperative: true }, null, null),
  ]) {
    const error = await failure(action);
    expect(error.code).toBe('would-deadlock');
    expect(error.message).toContain('the test kernel');
  }
  expect(stream.isIdle()).toBe(false);
  parking[Symbol.dispose]();
  await stream.synchronize();
  expect(closed.wasOpened()).toBe(true);
});

it('stops a parked kernel when its device is disposed, while its memory is still there', async () => {
  const other = await openDevice();
  const view = (await other.alloc(4, { kind: 'mapped' })).view(Uint32Array);
  const stop = vi.fn(() => view.length);
  await other.createStream().park({ reason: 'a test', units: 0, stop });
  await other.dispose();
  expect(stop.mock.results).toEqual([{ type: 'return', value: 1 }]);
});
