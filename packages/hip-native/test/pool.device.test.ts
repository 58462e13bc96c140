import { expect, it } from 'vitest';
import { failure, sharedDevice } from './shared-device.js';

const { device, module, scale, gate } = await sharedDevice();
const poke = module.kernel('poke', ['ptr', 'u64', 'u32']);
const MiB = 2 ** 20;
const one = { grid: 1, block: 1 };

it('gives a block out again while the device is busy, and keeps the work of its owners in order', async () => {
  using pool = device.createPool();
  using result = await device.upload(Float32Array.of(0));
  const first = await pool.upload(Float32Array.of(3));
  using closed = await gate();
  scale.launch(one, first, 2, 1);
  result.copyFrom(first);
  first.dispose();
  expect([pool.usedBytes, pool.idleBytes]).toEqual([0, 512]);

  using second = await pool.alloc(8);
  expect([second.byteLength, pool.usedBytes, pool.idleBytes]).toEqual([8, 512, 0]);
  second.fill(9);
  expect((await failure(() => scale.launch(one, first, 2, 1))).code).toBe('disposed');
  closed.open();
  expect([...(await result.read()), ...(await second.readAs(Uint32Array))]).toEqual([6, 9, 9]);
});

it.each([
  ['a launch', (memory, stream) => poke.launch({ ...one, stream }, memory.slice(0), 0, 9)],
  ['a fill', (memory, stream) => memory.fill(9, { stream })],
  ['a write', (memory, stream) => memory.write(Uint32Array.of(9), { stream })],
])("holds %s on another stream behind the last owner's work", async (_, use) => {
  using pool = device.createPool();
  using other = device.createStream({ dedicatedQueue: true });
  using result = await device.upload(Uint32Array.of(0));
  const first = await pool.upload(Uint32Array.of(3));
  using closed = await gate();
  result.copyFrom(first);
  first.dispose();

  using second = await pool.alloc(4);
  const used = Promise.resolve(use(second, other));
  expect((await failure(() => other.synchronize({ timeoutMs: 100 }))).code).toBe('timeout');
  closed.open();
  await used;
  await device.synchronize();
  expect([...(await result.read()), ...(await second.readAs(Uint32Array))]).toEqual([3, 9]);
});

it.each([
  ['it was copied from', (memory, result, stream) => result.copyFrom(memory, { stream })],
  ['its address was taken', (memory) => memory.address],
])('keeps a block back until another stream is done, if %s', async (_, use) => {
  using pool = device.createPool();
  using other = device.createStream({ dedicatedQueue: true });
  using result = await device.alloc(4);
  const first = await pool.alloc(4);
  using closed = await gate(other);
  use(first, result, other);
  first.dispose();

  using _second = await pool.alloc(4);
  expect([pool.usedBytes, pool.idleBytes]).toEqual([512, 512]);
  closed.open();
  await other.synchronize();
  using _third = await pool.alloc(4);
  expect([pool.usedBytes, pool.idleBytes]).toEqual([1024, 0]);
});

it.each([
  [0, 512],
  [513, 1024],
  [MiB, MiB],
  [MiB + 1, 1.125 * MiB],
  [2 * MiB - 1, 2 * MiB],
])('takes %i bytes from a block of %i', async (bytes, block) => {
  using pool = device.createPool();
  expect((await pool.alloc(bytes)).byteLength).toBe(bytes);
  expect(pool.usedBytes).toBe(block);
});

it('keeps memory from being free until it is trimmed or disposed of', async () => {
  const freeBytes = async () => (await device.synchronize(), device.memoryInfo().freeBytes);
  const pool = device.createPool();
  const [idle, used] = [await pool.alloc(4 * MiB), await pool.alloc(6 * MiB)];
  const before = await freeBytes();
  idle.dispose();
  expect(await freeBytes()).toBe(before);
  pool.trim();
  expect(await freeBytes()).toBe(before + 4 * MiB);
  pool.dispose();
  expect(await freeBytes()).toBe(before + 10 * MiB);
  for (const action of [() => used.read(), () => pool.alloc(4)])
    expect((await failure(action)).code).toBe('disposed');
});

it('gives its idle memory to an allocation that finds no room', async () => {
  using pool = device.createPool();
  const most = Math.floor(0.6 * device.memoryInfo().freeBytes);
  (await pool.alloc(most)).dispose();
  using _memory = await device.alloc(most);
  expect(pool.idleBytes).toBe(0);
  expect((await failure(() => pool.alloc(most))).code).toBe('out-of-memory');
});

it.runIf(device.info.exactFreeMemory)(
  'gives its idle memory to several allocations that find no room at once',
  async () => {
    using pool = device.createPool();
    (await pool.alloc(6 * MiB)).dispose();
    await device.waitForFrees();
    using _rest = await device.alloc(device.memoryInfo().freeBytes - MiB);
    const memories = await Promise.all([device.alloc(2 * MiB), device.alloc(2 * MiB), device.alloc(2 * MiB)]);
    expect(pool.idleBytes).toBe(0);
    for (const memory of memories) memory.dispose();
  },
);

it('keeps its idle memory beside a parked kernel, where nobody else could get it', async () => {
  using pool = device.createPool();
  using stream = device.createStream();
  (await pool.alloc(MiB)).dispose();
  using _parking = await stream.park({ reason: 'a test', units: 0, stop() {} });
  expect((await failure(() => device.alloc(2 * device.info.memoryBytes))).code).toBe('out-of-memory');
  expect(pool.idleBytes).toBe(MiB);
});

it('ends with its stream, also in the middle of an allocation', async () => {
  const stream = device.createStream();
  const pool = device.createPool({ stream });
  const pending = failure(() => pool.alloc(4));
  stream.dispose();
  expect((await pending).code).toBe('disposed');
  expect([pool.usedBytes, pool.idleBytes]).toEqual([0, 0]);
});
