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
      const before = device.memoryInfo().freeBytes;
      managed.prefetch('device');
      await device.synchronize();
      return device.memoryInfo().freeBytes < before;
    },
    null,
    true,
    false,
  ],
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
  const withFault = (fault) => ({ GPU_SDK_EMULATOR_MODEL: model, GPU_SDK_EMULATOR_FAULT: fault });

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
