import { expect, it } from 'vitest';
import { inProcess } from './probes.js';

const MiB = 2 ** 20;

async function freeAfterEachStep({ device, add }) {
  const mebibyte = 2 ** 20;
  const free = [];
  const step = async () => {
    await device.synchronize();
    free.push(device.memoryInfo().freeBytes / mebibyte);
  };
  const managed = await device.alloc(6 * mebibyte, { kind: 'managed' });
  managed.view(Uint32Array).fill(1);
  await step();
  add.launch({ grid: 8, block: 64 }, managed, mebibyte / 4, 1);
  await step();
  add.launch({ grid: 8, block: 64 }, managed, (6 * mebibyte) / 4, 1);
  await step();
  const plain = await device.alloc(3 * mebibyte);
  plain.dispose();
  await new Promise((done) => setTimeout(done, 0));
  managed.prefetch('host');
  while (device.memoryInfo().freeBytes < 4 * mebibyte) await device.synchronize();
  managed.slice(0, 2 * mebibyte).prefetch('device');
  await step();
  return { free, sum: managed.view(Uint32Array).reduce((sum, value) => sum + value) / (mebibyte / 4) };
}

it('pages in the managed memory that a kernel touches, up to the size of the device', async () => {
  const { result } = await inProcess({ HSA_XNACK: '1', GPU_SDK_EMULATOR_MEMORY: '4MiB' }, freeAfterEachStep);
  expect(result).toEqual({ free: [4, 3, 0, 2], sum: 13 });
});

it('moves managed memory only on a prefetch without XNACK', async () => {
  const { result } = await inProcess({ HSA_XNACK: '0', GPU_SDK_EMULATOR_MEMORY: '4MiB' }, freeAfterEachStep);
  expect(result).toEqual({ free: [4, 4, 4, 2], sum: 13 });
});

it('holds more than 4 GiB without committing it, and no more than it has', async () => {
  const { result } = await inProcess({ GPU_SDK_EMULATOR_MEMORY: '6GiB' }, async ({ device, add }) => {
    const tail = (await device.alloc(5 * 2 ** 30)).slice(5 * 2 ** 30 - 8);
    add.launch({ grid: 1, block: 2 }, tail, 2, 9);
    const values = [...(await tail.readAs(Uint32Array))];
    const refusal = await device.alloc(2 ** 30 + 1).catch(({ code }) => code);
    return { values, refusal, resident: process.memoryUsage.rss() };
  });
  expect(result).toMatchObject({ values: [9, 9], refusal: 'out-of-memory' });
  expect(result.resident).toBeLessThan(2048 * MiB);
});
