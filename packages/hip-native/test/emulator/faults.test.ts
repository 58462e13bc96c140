import { faults } from '@gpu/emulator';
import { beforeAll, describe, expect, it } from 'vitest';
import { MODELS } from './models.js';
import { inProcess } from './probes.js';

async function overlaps({ trace }, launches) {
  const [first, second] = await trace(...launches);
  return second.start < first.end;
}

async function overtakes({ trace }, launches) {
  const [first, second] = await trace(...launches);
  return second.end < first.end;
}

async function afterBarrier({ device, module }) {
  const buffers = await Promise.all([3, 1, 6].map((words) => device.upload(new Uint32Array(words))));
  module.kernel('meet', ['ptr', 'ptr', 'ptr']).launch({ grid: 3, block: 2, cooperative: true }, ...buffers);
  return [...(await buffers[2].read())];
}

/** Adds 100 to 16 pages that hold their own numbers, and gives the pages that come back wrong. */
async function wrongPages({ device, add }, kind) {
  const memory = await device.alloc(65536, { kind });
  await memory.write(Uint32Array.from({ length: 16384 }, (_, at) => 1 + (at >> 10)));
  add.launch({ grid: 4, block: 64 }, memory, 16384, 100);
  await device.synchronize();
  const words = kind === 'device' ? await memory.readAs(Uint32Array) : memory.view(Uint32Array);
  return [...Array(16).keys()].filter((page) => words[page << 10] !== 101 + page);
}

/** The same loop on every unit: the units that were wrong or slow, and the least time. */
async function computing({ device, module }) {
  const rows = await device.alloc(12 * 36, { kind: 'mapped' });
  const units = new Map();
  // The larger grid reaches every unit of both models, and each unit has a block to itself in one of the three.
  for (const grid of [36, 24, 8]) {
    module.kernel('compute', ['ptr', 'f32']).launch({ grid, block: 1 }, rows, 1);
    await device.synchronize();
    const words = rows.view(Uint32Array);
    for (let at = 0; at < 3 * grid; at += 3) {
      if (!(units.get(words[at])?.[0] < words[at + 1])) units.set(words[at], [words[at + 1], words[at + 2]]);
    }
  }
  const least = Math.min(...[...units.values()].map(([ns]) => ns));
  const odd = [...units].filter(([, [ns, wrong]]) => ns > least || wrong > 0);
  return {
    us: Math.round(least / 1000),
    odd: odd
      .map(([unit, [ns, wrong]]) => [unit, Math.round((100 * ns) / least), wrong])
      .sort(([a], [b]) => a - b),
  };
}
/** 6400 turns of a loop at 32 ns each. */
const EVEN = { us: 205, odd: [] };

/** Fills all of device memory with each word's index, and gives where words differ, by how much, and how many. */
async function wrongWords({ device, add }) {
  await device.waitForFrees();
  const { freeBytes, totalBytes } = device.memoryInfo();
  const memory = await device.alloc(freeBytes);
  await memory.write(new Uint32Array(freeBytes / 4).map((_, at) => at));
  // Adding nothing shows what a kernel reads.
  add.launch({ grid: 4, block: 64 }, memory, freeBytes / 4, 0);
  const words = await memory.readAs(Uint32Array);
  memory.dispose();
  const first = words.findIndex((word, at) => word !== at);
  if (first < 0) return [];
  const count = words.filter((word, at) => word !== at).length;
  // Either of two aliased pages may have been written last.
  return [4 * Math.min(first, words[first]) + totalBytes - freeBytes, Math.abs(words[first] - first), count];
}

/** Copies 64 KiB each way between all pairs. It lists the copies that had no link, took over 20 µs or were wrong. */
async function badLinks({ open, hip }) {
  const devices = [];
  for (const index of [0, 1, 2]) devices.push((await open(index)).device);
  const bad = [];
  for (const [from, source] of devices.entries()) {
    for (const [to, target] of devices.entries()) {
      if (from === to) continue;
      const [sent, received] = [
        await source.upload(new Uint8Array(65536).fill(7)),
        await target.alloc(65536),
      ];
      const [can, start, end, ms] = [0, 0, 0, 0].map(() => Buffer.alloc(8));
      hip('hipSetDevice', from);
      hip('hipDeviceCanAccessPeer', can, from, to);
      if (can[0]) hip('hipDeviceEnablePeerAccess', to, 0);
      for (const event of [start, end]) hip('hipEventCreateWithFlags', event, 0);
      hip('hipEventRecord', start.readBigUInt64LE(), 0);
      hip('hipMemcpyPeerAsync', received.address, to, sent.address, from, 65536, 0);
      hip('hipEventRecord', end.readBigUInt64LE(), 0);
      hip('hipDeviceSynchronize');
      hip('hipEventElapsedTime', ms, start.readBigUInt64LE(), end.readBigUInt64LE());
      const wrong = (await received.read()).some((byte) => byte !== 7);
      const problem = !can[0] ? 'absent' : ms.readFloatLE() > 0.02 ? 'slow' : wrong && 'wrong';
      if (problem) bad.push(`${from}>${to} ${problem}`);
      for (const memory of [sent, received]) memory.dispose();
    }
  }
  return bad;
}

const capability = ({ device }, name) => device.info.capabilities[name];
const cooperative = { grid: 1, cooperative: true };
/** Each model's units, and how many of them one launch is certain to fill. */
const SIZES = { default: { units: 8, filled: 8 }, 'multi-die': { units: 30, filled: 24 } };
const whole = (grid) => ({ grid, dynamicShared: 65536 });

/** For each fault: what to observe and its input, then the outcome on a sound device and on the broken one. */
const casesFor = ({ units, filled }) => ({
  'overreport-occupancy': [({ staying }) => staying('light').maxActiveBlocks({ blockSize: 256 }), null, 8, 9],
  'overreport-clusters': [
    ({ staying }) => staying('light').maxActiveClusters({ block: 256, cluster: 4 }),
    null,
    2 * units,
    2 * units + 1,
  ],
  'accept-bad-cluster': [
    ({ staying }) => {
      try {
        return staying('light').maxActiveClusters({ block: 32, cluster: 99 }) > 0;
      } catch (error) {
        return error.code;
      }
    },
    null,
    'invalid-cluster-size',
    true,
  ],
  'share-held-units': [overtakes, [{ ...whole(filled), ns: 5e6 }, whole(filled)], false, true],
  'accept-oversized-grid': [
    ({ trace }, grid) =>
      trace({ grid, cooperative: true }).then(
        ([run]) => run.residentAtOnce < grid && 'accepted',
        ({ code }) => code,
      ),
    16 * units + 1,
    'cooperative-too-large',
    'accepted',
  ],
  'serialize-streams': [overlaps, [cooperative, { grid: 1 }], true, false],
  'concurrent-cooperative': [overlaps, [cooperative, cooperative], false, true],
  'single-queue': [overlaps, [{ grid: 1 }, { grid: 1 }], true, false],
  'ignore-priority': [overtakes, [whole(3 * filled), { ...whole(filled), priority: -1 }], true, false],
  'wrong-rank': [
    async ({ device, module }) => {
      const out = await device.upload(new Uint32Array(4));
      module.kernel('ranks', ['ptr']).launch({ grid: 2, block: 2, cooperative: true }, out);
      return [...(await out.read())];
    },
    null,
    [0, 1, 2, 3],
    [0, 1, 2, 2],
  ],
  'leaky-barrier': [afterBarrier, null, [7, 3, 7, 3, 7, 3], [0, 1, 7, 3, 7, 3]],
  'stale-barrier': [afterBarrier, null, [7, 3, 7, 3, 7, 3], [0, 3, 0, 3, 0, 3]],
  'lost-write': [wrongPages, 'managed', [], [8]],
  'swap-pages': [wrongPages, 'managed', [], [8, 9]],
  'lost-mapped-write': [wrongPages, 'mapped', [], [8]],
  'swap-mapped-pages': [wrongPages, 'mapped', [], [8, 9]],
  'lost-copy': [wrongPages, 'device', [], [8]],
  'swap-copy': [wrongPages, 'device', [], [0, 8]],
  'managed-stays-on-host': [
    async ({ device }) => {
      const managed = await device.alloc(65536, { kind: 'managed' });
      const freeWhenOn = async (place) => {
        managed.prefetch(place);
        await device.synchronize();
        return device.memoryInfo().freeBytes;
      };
      // In this order, it does no harm if an earlier observation's buffers are collected in between.
      return (await freeWhenOn('device')) < (await freeWhenOn('host'));
    },
    null,
    true,
    false,
  ],
  'wrong-unit': [computing, null, EVEN, { us: 205, odd: [[2, 100, 100]] }],
  'slow-unit': [computing, null, EVEN, { us: 205, odd: [[2, 105, 0]] }],
  'slow-device': [computing, null, EVEN, { us: 307, odd: [] }],
  'stuck-bit': [wrongWords, null, [], [2 ** 23, 32, 1]],
  'aliased-pages': [wrongWords, null, [], [2 ** 23, 16384, 16384]],
  'slow-link': [badLinks, null, [], ['0>1 slow', '1>0 slow']],
  'no-link': [badLinks, null, [], ['0>1 absent', '1>0 absent']],
  'corrupt-link': [badLinks, null, [], ['0>1 wrong', '1>0 wrong']],
  'fail-allocation': [
    ({ device }) =>
      device.alloc(2 ** 20).then(
        ({ kind }) => kind,
        ({ code }) => code,
      ),
    null,
    'device',
    'out-of-memory',
  ],
  'no-managed-memory': [capability, 'managedMemory', true, false],
  'no-cooperative-launch': [capability, 'cooperativeLaunch', true, false],
  'no-clusters': [capability, 'clusterLaunch', true, false],
});

describe.each(MODELS)('on the %s model', (model) => {
  const withFault = (fault) => ({
    GPU_SDK_EMULATOR_MODEL: model,
    GPU_SDK_EMULATOR_DEVICES: '3',
    GPU_SDK_EMULATOR_FAULT: fault,
  });

  const cases = Object.entries(casesFor(SIZES[model]));

  // One process makes all the observations of the sound device.
  let sound;
  beforeAll(async () => {
    const observations = cases.map(
      ([fault, [observe, input]]) =>
        `'${fault}': await (${Function.prototype.toString.call(observe)})(probes, ${JSON.stringify(input)})`,
    );
    sound = (await inProcess(withFault(''), `async (probes) => ({ ${observations.join()} })`)).result;
  });

  it.each(cases)('%s', async (fault, [observe, input, whenSound, whenBroken]) => {
    expect(sound[fault]).toEqual(whenSound);
    expect((await inProcess(withFault(fault), observe, input)).result).toEqual(whenBroken);
  });

  it('aims a fault at any units', async () => {
    const env = { ...withFault('wrong-unit,slow-unit'), GPU_SDK_EMULATOR_FAULT_UNIT: '0,1' };
    expect((await inProcess(env, computing)).result.odd).toEqual([
      [0, 105, 100],
      [1, 105, 100],
    ]);
  });

  it('aims a fault at one device, whatever its place among the visible ones', async () => {
    const env = { ...withFault('no-clusters@2,stuck-bit@0'), HIP_VISIBLE_DEVICES: '2,1,0' };
    const { result } = await inProcess(
      env,
      `async ({ open }) => {
      const seen = [];
      for (const index of [0, 1, 2]) {
        const probes = await open(index);
        seen.push([probes.device.info.capabilities.clusterLaunch, (await (${wrongWords.toString()})(probes)).length > 0]);
      }
      return seen;
    }`,
    );
    expect(result).toEqual([
      [false, false],
      [true, false],
      [true, true],
    ]);
  });

  it("aims a link's fault at a device and the next, which for the last is the first", async () => {
    expect((await inProcess(withFault('slow-link@2'), badLinks)).result).toEqual(['0>2 slow', '2>0 slow']);
  });

  it('hang', async () => {
    const { result } = await inProcess(withFault('hang'), async ({ device, add }) => {
      add.launch({ grid: 1, block: 1 }, await device.alloc(4), 1, 1);
      await device.stream.synchronize({ timeoutMs: 300 });
    });
    expect(result.code).toBe('timeout');
  });

  it('crash', async () => {
    const { signal } = await inProcess(withFault('crash'), ({ trace }) => trace({ grid: 1 }));
    expect(signal).toBe('SIGSEGV');
  });
});

it('has a test for every fault', () => {
  expect([...Object.keys(casesFor(SIZES.default)), 'hang', 'crash'].sort()).toEqual(
    Object.keys(faults).sort(),
  );
});
