import { expect, it } from 'vitest';
import { failure, sharedDevice } from './shared-device.js';

const { device, scale, gate } = await sharedDevice();
const MiB = 2 ** 20;

it.each([0, 1, 4 * MiB, 9 * MiB + 3])('brings back %i uploaded bytes unchanged', async (size) => {
  const input = new Uint8Array(size + 1).map((_, i) => i % 251).subarray(1);
  using data = await device.upload(input);
  expect(Buffer.compare(await data.read(), input)).toBe(0);
});

it('works on slices in place', async () => {
  using data = await device.upload(Float32Array.of(1, 2, 3, 4, 5, 6));
  scale.launch({ grid: 1, block: 2 }, data.slice(4), 10, 2);
  data.slice(12).slice(4, 4).fill(0x3f000000);
  data.slice(20).copyFrom(data.slice(4, 4));
  expect([...(await data.read())]).toEqual([1, 20, 30, 4, 0.5, 20]);
  expect(data.slice(8).address - data.address).toBe(8n);
});

it('queues copies with pinned memory behind earlier work, without blocking', async () => {
  using pinned = await device.alloc(16, { kind: 'pinned' });
  using data = await device.alloc(8);
  const host = pinned.view(Float32Array);
  host.set([1, 2, 0, 0]);
  using closed = await gate();
  data.copyFrom(pinned.slice(0, 8));
  scale.launch({ grid: 1, block: 2 }, data, 3, 2);
  pinned.slice(8).copyFrom(data);
  expect([...host]).toEqual([1, 2, 0, 0]);
  closed.open();
  expect([...(await pinned.readAs(Float32Array))]).toEqual([1, 2, 3, 6]);
});

it('lets a kernel use mapped memory in place', async () => {
  using mapped = await device.alloc(8, { kind: 'mapped' });
  await mapped.write(Float32Array.of(2, 3));
  scale.launch({ grid: 1, block: 2 }, mapped, 4, 2);
  await device.synchronize();
  expect([...mapped.view(Float32Array)]).toEqual([8, 12]);
});

it('empties views on disposal, so that none points at freed memory', async () => {
  const pinned = await device.alloc(64, { kind: 'pinned' });
  const views = [pinned.view(Uint8Array), pinned.slice(16).view(Float64Array)];
  pinned.dispose();
  expect(views.map((view) => view.length)).toEqual([0, 0]);
});

it('frees only once the device is idle, and never blocks to do it', async () => {
  const data = await device.alloc(8 * MiB);
  await device.synchronize();
  using closed = await gate();
  const before = device.memoryInfo().freeBytes;
  data.dispose();
  expect(device.memoryInfo().freeBytes).toBe(before);
  closed.open();
  await device.synchronize();
  expect(closed.wasOpened()).toBe(true);
  expect(device.memoryInfo().freeBytes).toBeGreaterThanOrEqual(before + 8 * MiB);
});

it('says how much did not fit', async () => {
  const bytes = device.info.memoryBytes * 4;
  const error = await failure(() => device.alloc(bytes));
  expect(error.code).toBe('out-of-memory');
  expect(error.message).toContain(`${bytes} bytes of device memory`);
});
