import { afterAll, describe, expect, it, vi } from 'vitest';
import { inProcess, openProbes } from './probes.js';

const MULTI_DIE = { GPU_SDK_EMULATOR_MODEL: 'multi-die' };
vi.stubEnv('GPU_SDK_EMULATOR_MODEL', 'multi-die');
const { device, staying, trace } = await openProbes();
afterAll(() => device.dispose());

const whole = { dynamicShared: 65536 };
const dieOf = ({ unit }) => unit >> 8;
const engineOf = ({ unit }) => (unit >> 5) & 7;

describe('the device', () => {
  it('has three dies of four uneven engines, with ids laid out as on an MI300X', async () => {
    expect(device.info).toMatchObject({ arch: 'emu1', units: 30, name: 'Emulated multi-die GPU' });
    const [{ blocks }] = await trace({ grid: 120 });
    const units = [...new Set(blocks.map(({ unit }) => unit))];
    const sizes = [0, 1, 2].map((die) =>
      [0, 1, 2, 3].map((engine) => units.filter((unit) => unit >> 5 === 8 * die + engine).length),
    );
    expect(sizes).toEqual([
      [3, 3, 2, 2],
      [3, 2, 3, 2],
      [2, 3, 2, 3],
    ]);
  });
});

describe('dealing', () => {
  it('gives blocks to the dies in turn, and within a die to its engines in turn', async () => {
    const [{ blocks }] = await trace({ grid: 50 });
    const first = dieOf(blocks[0]);
    expect(blocks.map(dieOf)).toEqual(blocks.map((_, nth) => (first + nth) % 3));
    expect(blocks.map(engineOf)).toEqual(blocks.map((_, nth) => Math.floor(nth / 3) % 4));
  });

  it('starts each new queue on the next die', async () => {
    const runs = await trace(...Array(4).fill({ grid: 1 }));
    const dies = runs.map(({ blocks }) => dieOf(blocks[0]));
    expect(dies).toEqual(dies.map((_, nth) => (dies[0] + nth) % 3));
  });

  it('starts every cooperative launch on the die of the cooperative queue', async () => {
    const runs = await trace(...Array(3).fill({ grid: 1, cooperative: true }));
    expect(new Set(runs.map(({ blocks }) => dieOf(blocks[0]))).size).toBe(1);
  });

  it.each([false, true])(
    'lets a full engine hold back a grid that would fit (cooperative: %s)',
    async (cooperative) => {
      const [fitting] = await trace({ grid: 24, ...whole, cooperative });
      expect(fitting.residentAtOnce).toBe(24);
      const [full] = await trace({ grid: 30, ...whole, cooperative });
      expect(full.residentAtOnce).toBeLessThan(27);
    },
  );

  it('stalls a launch beside a hold that leaves six units free, but not one that needs no room there', async () => {
    const [hold, needy, frugal] = await trace(
      { grid: 24, ...whole, ns: 5e6 },
      { grid: 3, dynamicShared: 4 },
      { grid: 24 },
    );
    expect(needy.end).toBeGreaterThan(hold.end);
    expect(frugal.end).toBeLessThan(hold.end);
  });

  it('overfills an engine with one block over a half beside one under it, although two halves fit', async () => {
    const [, even] = await trace({ grid: 12, ...whole }, { grid: 12, ...whole });
    expect(even.residentAtOnce).toBe(12);
    const [first, second] = await trace({ grid: 16, ...whole }, { grid: 14, ...whole });
    expect(second.end - first.start).toBeGreaterThan(1.9e6);
  });

  it('deals whole clusters, and passes over an engine that could never hold one', async () => {
    expect(staying('light').maxActiveClusters({ block: 32, cluster: 3, ...whole })).toBe(6);
    const [{ blocks, residentAtOnce }] = await trace({ grid: 21, cluster: 3, ...whole });
    expect(residentAtOnce).toBe(18);
    for (const { cluster, unit } of blocks) expect(unit >> 5).toBe(blocks[3 * cluster].unit >> 5);
  });
});

describe('a new queue', () => {
  /** For each step, whether blocks that were running moved. It also checks that they kept their dies and their room. */
  async function movesOf({ device, module, staying }, { steps, cluster }) {
    const [units, stop] = [
      await device.alloc(4 * 12, { kind: 'mapped' }),
      await device.alloc(4, { kind: 'mapped' }),
    ];
    const [buffer, rows] = [await device.alloc(1 << 15), await device.alloc(32 * 48, { kind: 'mapped' })];
    const [stream, other] = [device.createStream(), device.createStream()];
    const actions = {
      stream: () => device.createStream(),
      cooperative: () =>
        staying('light').launch({ grid: 1, block: 1, cooperative: true, stream: other }, rows, 1),
      smallUpload: () => buffer.write(new Uint8Array(1 << 14), { stream: other }),
      upload: () => buffer.write(new Uint8Array(1 << 15), { stream: other }),
      download: () => buffer.readAs(Uint8Array, { stream: other }),
    };
    // The visit is long enough for the running blocks to say where they are.
    const look = async (dynamicShared) => {
      staying('light').launch({ grid: 48, block: 1, dynamicShared, stream: other }, rows, 1e6);
      await other.synchronize();
      return [...units.view(Uint32Array)];
    };
    stop.view(Uint32Array)[0] = 0;
    const shape = {
      grid: cluster ? 12 : 3,
      block: 1,
      dynamicShared: 65536,
      ...(cluster && { cluster }),
      stream,
    };
    units.view(Uint32Array).fill(9999);
    module.kernel('report_unit', ['ptr', 'ptr']).launch(shape, units, stop);
    const moves = [];
    let before = await look(0);
    for (const step of steps) {
      await actions[step]();
      const after = await look(cluster ? 0 : 4);
      const visited = Array.from(rows.view(BigUint64Array), Number).filter((_, at) => at % 4 === 2);
      if (after.some((unit, at) => unit >> 8 !== before[at] >> 8)) throw new Error('A block changed die.');
      if (!cluster && visited.some((unit) => after.includes(unit)))
        throw new Error('A held unit was shared.');
      moves.push(after.join() !== before.join());
      before = after;
    }
    stop.view(Uint32Array)[0] = 1;
    return moves;
  }

  const steps = [
    'stream',
    'stream',
    'cooperative',
    'cooperative',
    'smallUpload',
    'upload',
    'upload',
    'download',
    'download',
  ];

  it('moves running blocks: every stream, the first cooperative launch, and the first large copy each way', async () => {
    const { result } = await inProcess(MULTI_DIE, movesOf, { steps });
    expect(result).toEqual([true, true, true, false, false, true, false, true, false]);
  });

  it('is not made for a stream that shares one', async () => {
    const { result } = await inProcess({ ...MULTI_DIE, GPU_SDK_EMULATOR_QUEUES: '3' }, movesOf, {
      steps: ['stream'],
    });
    expect(result).toEqual([false]);
  });

  it('leaves clusters where they are', async () => {
    const { result } = await inProcess(MULTI_DIE, movesOf, { steps: ['stream'], cluster: 2 });
    expect(result).toEqual([false]);
  });

  it('moves nothing on the default model', async () => {
    const { result } = await inProcess({ GPU_SDK_EMULATOR_MODEL: 'default' }, movesOf, { steps });
    expect(result).toEqual(steps.map(() => false));
  });
});
