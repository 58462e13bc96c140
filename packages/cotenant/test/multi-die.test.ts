import { occupy, sweep } from '@gpu/cotenant';
import { openDevice } from '@gpu/hip-native';
import { deviceTopology } from '@gpu/occupancy/device';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';

process.env.GPU_SDK_EMULATOR_MODEL = 'multi-die';

let device, topology, work;
beforeAll(async () => {
  device = await openDevice();
  topology = await deviceTopology(device);
  const source = '#include <gpu/prelude.h>\nextern "C" __global__ void work() { gpu::sleep(1000); }';
  work = (await device.compile(source)).kernel('work', []);
});
afterAll(() => device.dispose());

/** Sends blocks that need shared memory to every engine. */
const launchEverywhere = () => work.launch({ grid: 24, block: 1, dynamicShared: 1024 });
const countsIn = (sets, units) => sets.map((set) => set.filter((unit) => units.includes(unit)).length);
const fullEngines = (held) => topology.pools.filter((pool) => pool.every((unit) => held.includes(unit)));

describe('a hold on several dies', () => {
  it.each(['hardware', 'packed', 'spread'])(
    'leaves a kernel room with the %s placement, up to 18 of 30 units',
    async (placement) => {
      for (const units of [1, 3, 12, 13, 18]) {
        await using hold = await occupy(device, { units, placement, onWarning: () => expect.unreachable() });
        expect([hold.units.length, fullEngines(hold.units)]).toEqual([units, []]);
        launchEverywhere();
        await device.synchronize({ timeoutMs: 30_000 });
        expect(await hold.release()).toMatchObject({ expired: false, moved: false });
      }
    },
  );

  it('is spread over the dies first', async () => {
    await using hold = await occupy(device, { units: 4, placement: 'spread' });
    expect(countsIn(topology.dies, hold.units).sort()).toEqual([1, 1, 2]);
  });

  it.each([
    ['19 units', () => ({ units: 19 })],
    ['29 packed units', () => ({ units: 29, placement: 'packed', load: 'memory' })],
    ['the ids of a small engine', () => ({ placement: topology.pools.find((pool) => pool.length === 2) })],
  ])('takes %s, and says first that the program may stall', async (_, options) => {
    const onWarning = vi.fn();
    const { units, placement } = options();
    await using hold = await occupy(device, { ...options(), onWarning });
    expect(onWarning.mock.calls).toEqual([
      [expect.stringMatching(/^The program may stall.* At most 18 units/)],
    ]);
    expect(hold.units).toHaveLength(units ?? placement.length);
    await expect(occupy(device, { units: 1 })).rejects.toMatchObject({
      code: units === 29 ? 'too-many-units' : 'would-deadlock',
    });
    expect(await hold.release()).toMatchObject({ expired: false, moved: false });
  });

  it('warns the process where nobody listens', async () => {
    const warning = new Promise((heard) => process.once('warning', heard));
    await using _hold = await occupy(device, { units: 19 });
    expect(await warning).toMatchObject({
      name: 'GpuWarning',
      message: expect.stringContaining('may stall'),
    });
  });

  it('keeps its placement through further holds and large copies, which make queues', async () => {
    await using own = await openDevice();
    const holds = [];
    for (const placement of ['packed', 'hardware', 'spread']) {
      const hold = await occupy(own, { units: 4, placement });
      holds.push({ hold, units: hold.units });
    }
    await (await own.upload(new Uint8Array(100_000))).read();
    expect(new Set(holds.flatMap(({ units }) => units)).size).toBe(12);
    for (const { hold, units } of holds) {
      expect(await hold.release()).toEqual({ heldMs: expect.any(Number), expired: false, moved: false });
      expect(hold.units).toEqual(units);
    }
  });

  it('can be released while another hold is being taken', async () => {
    for (let turns = 0; turns < 12; turns += 2) {
      const first = await occupy(device, { units: 2, placement: 'spread' });
      const pending = occupy(device, { units: 2, placement: 'spread' });
      for (let turn = 0; turn < turns; turn++) await new Promise(setImmediate);
      await first.release();
      expect(await (await pending).release()).toMatchObject({ expired: false });
    }
    await using all = await occupy(device, { units: 18, readyTimeoutMs: 10_000 });
    expect(all.units).toHaveLength(18);
  });

  it('reports a placement that a new stream undid', async () => {
    const onWarning = vi.fn();
    await using hold = await occupy(device, { units: 1, placement: 'packed', onWarning });
    const before = hold.units;
    using _stream = device.createStream({ dedicatedQueue: true });
    await vi.waitUntil(() => onWarning.mock.calls.length > 0, { timeout: 30_000 });
    expect(await hold.release()).toMatchObject({ moved: true, lostPlacement: 'packed' });
    expect(onWarning.mock.calls).toEqual([[expect.stringContaining('The placement (packed) was lost')]]);
    expect(hold.units).not.toEqual(before);
  });

  it.each(['hardware', 'packed', 'spread'])(
    'goes back to its units when a move fills an engine, so that a kernel beside a %s hold ends',
    async (placement) => {
      const onWarning = vi.fn();
      await using hold = await occupy(device, { units: 18, placement, onWarning });
      const before = hold.units;
      using stream = device.createStream({ dedicatedQueue: true });
      work.launch({ grid: 24, block: 1, dynamicShared: 1024, stream });
      await stream.synchronize({ timeoutMs: 30_000 });
      await vi.waitFor(() => expect(hold.units).toEqual(before), { timeout: 30_000 });
      expect(await hold.release()).toMatchObject({ moved: true, expired: false });
      expect(hold.units).toEqual(before);
      expect(onWarning).toHaveBeenLastCalledWith(expect.stringContaining('went back to its first units'));
    },
  );
});

describe('a sweep on several dies', () => {
  it('names the points that may stall before it measures any, and records the stall', async () => {
    const events = [];
    const result = await sweep(device, () => void launchEverywhere(), {
      counts: [18, 19],
      repeats: 2,
      timeoutMs: 1500,
      onWarning: (warning) => events.push(warning),
      onProgress: () => events.push('run'),
    });
    expect(events).toEqual([
      expect.stringContaining('may stall: a hold on 19 units'),
      ...Array(6).fill('run'),
    ]);
    expect(result.warnings).toEqual([events[0]]);
    expect(result.series[0].points).toMatchObject([
      { status: 'ok' },
      { status: 'ok' },
      { status: 'timeout' },
    ]);
  });

  it('gives a placement no figure from a run that lost it', async () => {
    let runsAtFour = 0;
    const workload = ({ held }) => {
      const moves = held.length === 2 || (held.length === 4 && runsAtFour++ === 0);
      if (moves) device.createStream().dispose();
      return moves ? 1 : 5;
    };
    const options = { counts: [2, 4], placements: ['spread'], onWarning: () => {} };
    const { series, warnings } = await sweep(device, workload, options);
    expect(series[0].points.slice(1)).toMatchObject([
      { status: 'inconclusive', median: null, note: 'Left out 3 runs whose placement was lost.' },
      { status: 'ok', samples: [5, 5], note: 'Left out 1 run whose placement was lost.' },
    ]);
    expect(warnings).toEqual([expect.stringContaining('The placement (spread) was lost')]);
  });
});
