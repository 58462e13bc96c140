import { randomFillSync } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { attempt } from '@gpu/core';
import { expect, it } from 'vitest';
import { failure, sharedDevice } from './shared-device.js';

const { device, gate } = await sharedDevice();
const MiB = 2 ** 20;

const ourThreads = () =>
  readdirSync('/proc/self/task').filter(
    (id) => attempt(() => readFileSync(`/proc/self/task/${id}/comm`, 'utf8')) === 'gpu-sdk\n',
  ).length;

it('makes a thousand uploads at once on a few threads', async () => {
  const before = ourThreads();
  const uploads = Array.from({ length: 1000 }, (_, n) => device.upload(Uint32Array.of(n)));
  const during = ourThreads();
  const memories = await Promise.all(uploads);
  expect(during).toBeGreaterThan(0);
  expect(Math.max(during, ourThreads())).toBeLessThanOrEqual(before + 8);
  const arrays = await Promise.all(memories.map((memory) => memory.read()));
  expect(arrays.map(([n]) => n)).toEqual(arrays.map((_, n) => n));
  for (const memory of memories) memory.dispose();
});

it('lets no copy wait for those of another stream, and goes on after some are given up', async () => {
  using other = device.createStream({ dedicatedQueue: true });
  using data = await device.alloc(4 * 21);
  const write = (n, options) => data.slice(4 * n).write(Uint32Array.of(n), options);
  using closed = await gate();
  const givenUp = Array.from({ length: 10 }, (_, n) => failure(() => write(n, { timeoutMs: 30 })));
  const patient = Array.from({ length: 10 }, (_, n) => write(10 + n));
  await write(20, { stream: other });
  expect(new Set((await Promise.all(givenUp)).map(({ code }) => code))).toEqual(new Set(['timeout']));
  closed.open();
  await Promise.all(patient);
  expect([...(await data.slice(40).readAs(Uint32Array))]).toEqual([
    10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
  ]);
});

it('waits only for the work that was queued before the wait', async () => {
  using first = await gate();
  const wait = device.stream.synchronize({ timeoutMs: 10_000 });
  const second = gate();
  first.open();
  using later = await second;
  await wait;
  expect(later.wasOpened()).toBe(false);
});

it('copies large arrays side by side, from shared memory too', async () => {
  const buffers = [
    new ArrayBuffer(9 * MiB + 5),
    new SharedArrayBuffer(5 * MiB + 1),
    new ArrayBuffer(MiB + 3),
  ];
  const roundTrip = async (buffer) => {
    const input = randomFillSync(new Uint8Array(buffer, 1));
    using data = await device.upload(input);
    const output = new Uint8Array(new SharedArrayBuffer(input.length + 2));
    await data.readInto(output.subarray(1, -1));
    return [Buffer.compare(output.subarray(1, -1), input), output[0], output.at(-1)];
  };
  expect(await Promise.all(buffers.map(roundTrip))).toEqual(buffers.map(() => [0, 0, 0]));
});

it('moves bytes within pinned memory rightly where the two sides overlap', async () => {
  using pinned = await device.alloc(5 * MiB, { kind: 'pinned' });
  const view = randomFillSync(pinned.view(Uint8Array));
  const expected = view.slice(0, -1000);
  await pinned.slice(1000).write(view.subarray(0, -1000));
  expect(Buffer.compare(view.subarray(1000), expected)).toBe(0);
});

it('refuses an array that is detached in the middle of a copy', async () => {
  using data = await device.alloc(10 * MiB);
  const array = new Uint8Array(10 * MiB);
  using closed = await gate();
  const read = failure(() => data.readInto(array));
  structuredClone(array.buffer, { transfer: [array.buffer] });
  closed.open();
  expect((await read).message).toContain('detached');
});
