import { expect, it } from 'vitest';
import { failure, sharedDevice } from './shared-device.js';

const { device, module, scale } = await sharedDevice();
const { units, limits, capabilities, waveSize } = device.info;

it('runs a kernel over many blocks', async () => {
  const input = Float32Array.from({ length: 1000 }, (_, i) => i);
  using data = await device.upload(input);
  scale.launch({ grid: 8, block: 128 }, data, 2.5, 990);
  expect(await data.read()).toEqual(input.map((x, i) => (i < 990 ? x * 2.5 : x)));
});

it('passes every type of argument exactly', async () => {
  // prettier-ignore
  const echo = module.kernel('echo', ['ptr', 'ptr', 'bool', 'i8', 'u8', 'i16', 'u16', 'i32', 'u32', 'i64', 'u64', 'f32', 'f64', 'bytes:16', 'ptr']);
  using out = await device.upload(new Float64Array(13));
  using longs = await device.upload(new BigInt64Array(2));
  const pair = Buffer.alloc(16);
  pair.writeInt32LE(-7, 0);
  pair.writeFloatLE(0.25, 4);
  pair.writeDoubleLE(1e300, 8);
  const small = [-128, 255, -32768, 65535, -(2 ** 31), 2 ** 32 - 1] as const;
  echo.launch(
    { grid: 1, block: 1 },
    out,
    longs,
    true,
    ...small,
    -(2 ** 40) - 3,
    2n ** 64n - 2n,
    0.1,
    0.1,
    pair,
    null,
  );
  expect([...(await out.read())]).toEqual([1, ...small, Math.fround(0.1), 0.1, -7, 0.25, 1e300, 1]);
  expect([...(await longs.read())]).toEqual([-(2n ** 40n) - 3n, -2n]);
});

it('launches in three dimensions', async () => {
  using out = await device.upload(new Uint32Array(7));
  module.kernel('shape', ['ptr']).launch({ grid: [2, 3, 4], block: [5, 3, 2] }, out);
  expect([...(await out.read())]).toEqual([2, 3, 4, 5, 3, 2, 720]);
});

it('never reuses the last configuration for another', async () => {
  const shape = module.kernel('shape', ['ptr']);
  using out = await device.upload(new Uint32Array(7));
  const launched = async (config: Parameters<typeof shape.launch>[0]) => {
    shape.launch(config, out);
    return [...(await out.read()).subarray(0, 4)];
  };
  const grid: [number, number] = [2, 3];
  expect(await launched({ grid: 2, block: 4 })).toEqual([2, 1, 1, 4]);
  expect(await launched({ grid: 2, block: 5 })).toEqual([2, 1, 1, 5]);
  expect((await failure(() => launched({ grid: 9, block: 0 }))).code).toBe('invalid-argument');
  expect(await launched({ grid: 2, block: 5 })).toEqual([2, 1, 1, 5]);
  expect(await launched({ grid, block: 5 })).toEqual([2, 3, 1, 5]);
  grid[1] = 4;
  expect(await launched({ grid, block: 5 })).toEqual([2, 4, 1, 5]);
  expect(await launched({ grid: 2, block: 5 })).toEqual([2, 1, 1, 5]);
});

it('gives a block all the shared memory that the device allows, with no opt-in', async () => {
  const mirror = module.kernel('mirror', ['ptr', 'u32']);
  using out = await device.upload(new Uint32Array(4));
  mirror.launch({ grid: 1, block: 4, dynamicShared: limits.sharedPerBlock }, out, limits.sharedPerBlock / 4);
  expect([...(await out.read())]).toEqual([3, 2, 1, 0]);
  expect(mirror.attributes()).toMatchObject({ staticShared: 0, maxDynamicShared: limits.sharedPerBlock });
});

it('names the limit that a launch is over', async () => {
  using data = await device.alloc(4);
  const tooShared = { grid: 1, block: 1, dynamicShared: limits.sharedPerBlock + 1024 };
  expect((await failure(() => scale.launch(tooShared, data, 1, 0))).message).toMatch(
    /dynamicShared of scale must be at most \d+ bytes/,
  );
  expect((await failure(() => scale.launch({ grid: 1, block: 2048 }, data, 1, 0))).message).toMatch(
    /at most 1024 threads; got 2048/,
  );
});

it('runs a cooperative grid through the barrier, and refuses one that cannot be resident', async () => {
  const kernel = module.kernel('count_across_barrier', ['ptr', 'ptr']);
  using arrived = await device.upload(new Uint32Array(1));
  using seen = await device.upload(new Uint32Array(units));
  kernel.launch({ grid: units, block: waveSize, cooperative: true }, arrived, seen);
  expect(await seen.read()).toEqual(new Uint32Array(units).fill(units));

  const grid = kernel.maxCooperativeBlocks({ blockSize: 256 }) + 1;
  const error = await failure(() => kernel.launch({ grid, block: 256, cooperative: true }, arrived, seen));
  expect(error).toMatchObject({ code: 'cooperative-too-large', status: 720 });
});

it("gives the runtime's occupancy", () => {
  const perUnit = Math.floor(limits.threadsPerUnit / 512);
  // On RDNA, HIP may answer for one CU of a unit's two.
  const answers = /^gfx1[012]/.test(device.info.arch) ? [perUnit, perUnit / 2] : [perUnit];
  expect(answers).toContain(scale.maxActiveBlocks({ blockSize: 512 }));
  expect(scale.maxCooperativeBlocks({ blockSize: 512 })).toBe(perUnit * units);
  expect(scale.maxActiveBlocks({ blockSize: 64, dynamicShared: limits.sharedPerUnit + 1 })).toBe(0);
  const { blockSize, minGridSize } = scale.suggestBlockSize();
  expect(minGridSize).toBe(scale.maxCooperativeBlocks({ blockSize }));
});

it.runIf(capabilities.clusterLaunch)('launches and counts clusters', async () => {
  const kernel = module.kernel('cluster_ids', ['ptr']);
  using out = await device.upload(new Uint32Array(6));
  kernel.launch({ grid: 6, block: 1, cluster: 2 }, out);
  expect([...(await out.read())]).toEqual([0, 0, 1, 1, 2, 2]);
  expect(kernel.maxClusterSize({ block: 128 })).toBeGreaterThanOrEqual(2);
  expect(kernel.maxActiveClusters({ block: 128, cluster: 2 })).toBeGreaterThan(units / 2);
  expect((await failure(() => kernel.maxActiveClusters({ block: 128, cluster: 2, grid: 3 }))).code).toBe(
    'invalid-cluster-size',
  );
  expect((await failure(() => device.maxActiveClustersOfNoKernel({ block: 128, cluster: 2 }))).code).toBe(
    device.info.vendor === 'amd' ? 'invalid-device-function' : 'invalid-handle',
  );
});

it.skipIf(capabilities.clusterLaunch)('refuses clusters where there are none', async () => {
  expect((await failure(() => scale.launch({ grid: 2, block: 1, cluster: 2 }, null, 1, 0))).code).toBe(
    'unsupported',
  );
});

it("reads and writes a module's variable", async () => {
  const counters = module.global('counters');
  await counters.write(Int32Array.of(1, 2, 3, 4));
  module.kernel('bump', ['i32']).launch({ grid: 3, block: 5 }, 2);
  expect([...(await counters.readAs(Int32Array))]).toEqual([1, 2, 18, 4]);
});
