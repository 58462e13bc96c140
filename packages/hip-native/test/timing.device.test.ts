import { once as emitted } from 'node:events';
import { createRequire } from 'node:module';
import { timeOnDevice } from '@gpu/hip-native';
import { expect, it } from 'vitest';
import { failure, sharedDevice } from './shared-device.js';

const { device, module, ticks, gate, scale } = await sharedDevice();
const rest = module.kernel('rest', ['u64']);
const restFor = (ms: number, stream = device.stream) => rest.launch({ grid: 1, block: 1, stream }, ticks(ms));
const pauseHost = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const few = { minRepeats: 3, maxRepeats: 3, warmUpMs: 1 };

/** The emulator's clock stands still while nothing runs, so a host's pause shows only beside a running kernel. */
async function runningClock() {
  await timeOnDevice(device, () => {}, few);
  return gate(device.createStream());
}

it.each([1, 4])('times a kernel that stays for %i ms by its own clock', async (ms) => {
  const timing = await timeOnDevice(device, () => restFor(ms));
  expect(timing).toMatchObject({ quiet: true, queuedAhead: true });
  expect(timing.samplesMs.length).toBeGreaterThanOrEqual(10);
  expect(timing.medianMs).toBeGreaterThanOrEqual(ms);
  expect(timing.medianMs).toBeLessThan(1.1 * ms);
});

it("leaves out the host's delay, which is in the time without the latch", async () => {
  using _clock = await runningClock();
  const late = () => {
    pauseHost(60);
    restFor(1);
  };
  const [ahead, open] = [
    await timeOnDevice(device, late, few),
    await timeOnDevice(device, late, { ...few, queueAhead: false }),
  ];
  expect([ahead.queuedAhead, open.queuedAhead]).toEqual([true, false]);
  expect(ahead.medianMs).toBeLessThan(1.1);
  expect(open.medianMs).toBeGreaterThan(5);
});

it('ends, and says so, when the work cannot be queued behind the latch', async () => {
  const blocking = () => {
    for (const until = performance.now() + 20_000; !device.stream.isIdle(); pauseHost(5))
      expect(performance.now()).toBeLessThan(until);
    restFor(1);
  };
  const timing = await timeOnDevice(device, blocking, few);
  expect(timing.queuedAhead).toBe(false);
  expect(timing.samplesMs).toHaveLength(3);
});

it('drops a single run for which the latch opened by itself', async () => {
  let calls = 0;
  const once = () => {
    if (calls++ === 1) while (!device.stream.isIdle()) pauseHost(5);
    restFor(calls === 2 ? 20 : 1);
  };
  const timing = await timeOnDevice(device, once, { ...few, warmUpMs: 0 });
  expect([timing.queuedAhead, calls]).toEqual([true, 4]);
  expect(Math.max(...timing.samplesMs)).toBeLessThan(20);
});

it('says when the spread never became small', async () => {
  let run = 0;
  const timing = await timeOnDevice(device, () => restFor(0.2 * (1 + (run++ % 4))), {
    maxRepeats: 16,
    budgetMs: Infinity,
  });
  expect(timing.quiet).toBe(false);
  expect(timing.samplesMs).toHaveLength(16);
  expect(timing.spreadMs).toBeGreaterThan(0.1);
});

it('times neither the warm-up, the preparation nor the flush, on the stream that it is given', async () => {
  using stream = device.createStream();
  using data = await device.upload(Float32Array.of(0), { stream });
  let run = 0;
  const timing = await timeOnDevice(
    device,
    (given) => {
      restFor(run++ === 0 ? 5 : 1, given);
      scale.launch({ grid: 1, block: 1, stream: given }, data, 3, 1);
    },
    {
      ...few,
      stream,
      flushCache: true,
      prepare(given) {
        restFor(2, given);
        data.fill(0x40000000, { stream: given });
      },
    },
  );
  expect(run).toBeGreaterThan(3);
  expect(Math.min(...timing.samplesMs)).toBeGreaterThanOrEqual(1);
  expect(timing.medianMs).toBeLessThan(1.1);
  expect([...(await data.read())]).toEqual([6]);
});

it('times a cooperative grid that fills the device', async () => {
  const kernel = module.kernel('count_across_barrier', ['ptr', 'ptr']);
  const grid = kernel.maxCooperativeBlocks({ blockSize: 1024 });
  using words = await device.alloc(4 + 4 * grid);
  const queue = () => kernel.launch({ grid, block: 1024, cooperative: true }, words, words.slice(4));
  await timeOnDevice(device, queue, { ...few, prepare: () => words.fill(0) });
  expect(new Set(await words.readAs(Uint32Array))).toEqual(new Set([grid]));
});

it('opens the latch when the work throws, and keeps no memory', async () => {
  await device.waitForFrees();
  const { freeBytes } = device.memoryInfo();
  const broken = () => scale.launch({ grid: 0, block: 1 }, null, 1, 0);
  const error = await failure(() => timeOnDevice(device, broken, { warmUpMs: 0, flushCache: true }));
  expect(error.message).toContain('grid must be');
  await device.stream.synchronize();
  await device.waitForFrees();
  if (device.info.exactFreeMemory) expect(device.memoryInfo().freeBytes).toBe(freeBytes);
});

it("takes a device of the package's other build", async () => {
  const other = createRequire(import.meta.url)('@gpu/hip-native');
  expect(other.timeOnDevice).not.toBe(timeOnDevice);
  const timing = await other.timeOnDevice(device, () => restFor(1), { ...few, flushCache: true });
  expect(timing.medianMs).toBeGreaterThanOrEqual(1);
});

it('gives up at its timeout and at its signal', async () => {
  expect(await failure(() => timeOnDevice(device, () => restFor(300), { timeoutMs: 100 }))).toMatchObject({
    code: 'timeout',
  });
  const options = { signal: AbortSignal.timeout(50), minRepeats: 1e6 };
  expect(await failure(() => timeOnDevice(device, () => restFor(1), options))).toMatchObject({
    code: 'aborted',
  });
  await device.synchronize();
});

it('warns of an option that it does not have', async () => {
  const warning = emitted(process, 'warning');
  await timeOnDevice(device, () => {}, { ...few, warmupMs: 0 } as never);
  expect((await warning)[0].message).toContain('Did you mean warmUpMs?');
});

it.each([
  ['device must be a device', () => timeOnDevice({} as never, () => {})],
  ['queue must be a function', () => timeOnDevice(device, 3 as never)],
  ['the result of queue must be no promise', () => timeOnDevice(device, (async () => {}) as never)],
  ['maxRepeats must be', () => timeOnDevice(device, () => {}, { minRepeats: 5, maxRepeats: 4 })],
  ['warmUpMs must be', () => timeOnDevice(device, () => {}, { warmUpMs: NaN })],
  ['stream must be', () => timeOnDevice(device, () => {}, { stream: {} as never })],
])('refuses bad input: %s', async (message, action) => {
  expect(await failure(action)).toMatchObject({
    name: 'GpuError',
    code: 'invalid-argument',
    message: expect.stringContaining(message),
  });
});

it('does not call a single run quiet', async () => {
  const { samplesMs, quiet } = await timeOnDevice(device, () => {}, { minRepeats: 1 });
  expect([samplesMs.length, quiet]).toEqual([1, false]);
});
