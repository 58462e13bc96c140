import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, it } from 'vitest';
import { openProbes } from './probes.js';

const { device, add, staying, trace } = await openProbes();
afterAll(() => device.dispose());

it('never runs ahead of real time, even after standing idle', async () => {
  await trace({ grid: 1 });
  await sleep(100);
  const before = performance.now();
  const [{ start, end }] = await trace({ grid: 1, ns: 80e6 });
  expect(performance.now() - before).toBeGreaterThanOrEqual((end - start) / 1e6);
});

it.each([1, 128])('lets %i polling blocks overstay by at most a 64th', async (grid) => {
  const [{ start, end }] = await trace({ grid, ns: 4e6 });
  expect(end - start).toBeGreaterThanOrEqual(4e6);
  expect(end - start).toBeLessThan(4e6 * (1 + 1 / 64) + 20e3);
});

it('measures the same time whatever the host does between its calls', async () => {
  using rows = await device.alloc(32);
  const times = [];
  for (const pauseMs of [0, 40]) {
    using start = device.stream.record({ timed: true });
    await sleep(pauseMs);
    staying('light').launch({ grid: 1, block: 32 }, rows, 1e6);
    await sleep(pauseMs);
    using end = device.stream.record({ timed: true });
    await end.synchronize();
    times.push(end.msSince(start));
  }
  expect(times[0]).toBeCloseTo(1, 1);
  expect(times[1]).toBe(times[0]);
});

it('takes twice as long over work when half the units are held', async () => {
  const count = 1 << 17;
  using data = await device.alloc(4 * count);
  using rows = await device.alloc(32 * 4);
  using holder = device.createStream();
  async function timeBeside(held) {
    using start = device.stream.record({ timed: true });
    if (held)
      staying('light').launch({ grid: held, block: 32, dynamicShared: 65536, stream: holder }, rows, 2e8);
    add.launch({ grid: 512, block: 64, dynamicShared: 4 }, data, count, 1);
    using end = device.stream.record({ timed: true });
    await device.synchronize();
    return end.msSince(start);
  }
  const alone = await timeBeside(0);
  expect((await timeBeside(4)) / alone).toBeCloseTo(2, 1);
});
