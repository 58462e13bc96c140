import { describe, expect, it } from 'vitest';
import { deriveStatements } from '../src/trace/statements.js';
import { MODELS } from '../../hip-native/test/emulator/models.js';
import { onEmulator } from './emulated.js';
import { CARDS, launchOf, traceOf } from './made-up.js';

const coop = (name, blocks, more = {}) => ({ name, kind: 'cooperative', blocks, ...more });
const plain = (name, blocks, more = {}) => ({ name, blocks, ...more });

const SCENARIOS = {
  smallCooperative: { launches: [coop('a', 2), coop('b', 2)] },
  largeCooperative: { launches: [coop('a', '60%'), coop('b', '60%')] },
  chained: { launches: [coop('a', 2), coop('b', 2, { waitFor: ['a'] })] },
  mixed: { launches: [coop('a', 2), plain('b', 2)] },
  twoAndOne: { launches: [coop('a', 1), coop('b', 1), plain('c', 1)] },
  fullMixed: { launches: [coop('a', '100%'), plain('b', '100%')] },
  ordinary: { launches: [plain('a', 2), plain('b', 2)] },
  double: { launches: [plain('a', '200%')] },
  full: { launches: [coop('a', '100%')] },
  urgent: {
    streams: [{ name: 'b', priority: 'high' }],
    launches: [plain('a', '600%', { durationMs: 1 }), plain('b', 8, { durationMs: 1, delayMs: 1.5 })],
  },
  delayFirst: { launches: [plain('b', 1, { delayMs: 3 }), coop('a', '100%')] },
};

const runs = new Map();

/** The statements of every scenario, on an emulator with that fault. */
function statementsUnder(fault: string, model = 'default') {
  const body = `
    const all = {};
    for (const [name, scenario] of Object.entries(${JSON.stringify(SCENARIOS)})) {
      all[name] = (await coop.runScenario(device, scenario, { repeats: 1 })).timeline.statements;
    }
    return all;`;
  const key = `${fault} ${model}`;
  if (!runs.has(key)) runs.set(key, onEmulator({ FAULT: fault, MODEL: model }, body));
  return runs.get(key);
}

const casesOf = async (id, [scenario, fault = ''], model) =>
  (await statementsUnder(fault, model))[scenario].find((statement) => statement.id === id)?.cases;

/** With uneven engines, the larger ones have room to spare, so the second launch does not wait as a whole. */
const ONE_POOL = ['default'];

describe.each([
  [
    'cooperative-overlapped',
    ['a', 'b'],
    ['smallCooperative', 'concurrent-cooperative'],
    ['smallCooperative'],
  ],
  [
    'cooperative-serialized',
    ['a', 'b'],
    ['smallCooperative'],
    ['smallCooperative', 'concurrent-cooperative'],
  ],
  ['cooperative-serialized', ['a', 'b'], ['twoAndOne'], ['largeCooperative']],
  [
    'cooperative-queued',
    ['a', 'b'],
    ['largeCooperative', 'concurrent-cooperative'],
    ['smallCooperative'],
    ONE_POOL,
  ],
  ['cooperative-queued', ['a', 'b'], ['largeCooperative'], ['smallCooperative']],
  ['cooperative-split', ['a'], ['full', 'overreport-occupancy'], ['full']],
  ['ordinary-beside-cooperative', ['a', 'b'], ['mixed'], ['mixed', 'serialize-streams']],
  ['ordinary-excluded', ['a', 'b'], ['mixed', 'serialize-streams'], ['twoAndOne']],
  ['ordinary-queued', ['a', 'b'], ['fullMixed'], ['mixed', 'serialize-streams'], ONE_POOL],
  ['ordinary-overlapped', ['a', 'b'], ['ordinary'], ['ordinary', 'single-queue']],
  ['ordinary-serialized', ['a', 'b'], ['ordinary', 'single-queue'], ['ordinary']],
  ['in-rounds', ['a'], ['double'], ['ordinary']],
  ['priority-honoured', ['b', 'a'], ['urgent'], ['urgent', 'ignore-priority']],
  ['priority-ignored', ['b', 'a'], ['urgent', 'ignore-priority'], ['urgent']],
  ['held-by-delay', ['a', 'b'], ['delayFirst', 'concurrent-cooperative'], ['urgent'], ONE_POOL],
])('%s', (id, launches, whereTrue, whereFalse, models = MODELS) => {
  it.each(models)(`is stated of ${whereTrue.join(' under ')}, on the %s model`, async (model) =>
    expect(await casesOf(id, whereTrue, model)).toEqual([launches]),
  );
  it.each(MODELS)(`is not stated of ${whereFalse.join(' under ')}, on the %s model`, async (model) =>
    expect(await casesOf(id, whereFalse, model)).toBeUndefined(),
  );
});

it('sees no policy in an order that the scenario asked for', async () => {
  expect((await statementsUnder('')).chained).toEqual([]);
});

it('does not take a handover for an overlap', () => {
  const [a, b] = [launchOf('a', [[0, 2]], { capacity: 1 }), launchOf('b', [[1.98, 3.98]], { capacity: 1 })];
  expect(deriveStatements(traceOf(a, b)).map(({ id }) => id)).toEqual(['ordinary-queued']);
});

it('does not say that two launches fitted when a third had the room', () => {
  const bulk = launchOf('bulk', Array(7).fill([0, 2]));
  const ids = deriveStatements(traceOf(launchOf('a', [[0, 2]]), bulk, launchOf('b', [[2, 4]]))).map(
    ({ id }) => id,
  );
  expect(ids).toEqual(['ordinary-queued', 'ordinary-overlapped']);
});

it('does not add up launches that held the room one after another', () => {
  const half = (name, startMs) =>
    launchOf(name, Array(4).fill([startMs, startMs + 2]), { stream: 's', readyMs: startMs });
  const trace = traceOf(launchOf('a', [[0, 4]]), half('x', 0), half('y', 2), launchOf('b', [[4, 6]]));
  expect(deriveStatements(trace).find(({ id }) => id === 'ordinary-serialized').cases).toContainEqual([
    'a',
    'b',
  ]);
});

describe('on a device with several pools', () => {
  const on = (units, startMs) => units.map((unit) => [startMs, startMs + 2, unit]);
  const idsOf = (pools, ...launches) =>
    deriveStatements({ ...traceOf(...launches), pools }).map(({ id }) => id);

  it('sees no room on an MI300X for a block whose engine is full, however empty the others are', () => {
    const { pools } = CARDS.MI300X.topology;
    const shape = { capacity: 288, blocksPerUnit: 1 };
    const beside = (units) =>
      idsOf(pools, launchOf('a', on(units, 0), shape), launchOf('b', on([pools[5][0]], 2), shape));
    expect(beside(pools[5])).toEqual(['ordinary-queued']);
    expect(beside(pools[5].slice(1))).toEqual(['ordinary-serialized']);
    expect(beside(pools[6])).toEqual(['ordinary-serialized']);
  });

  it('sees no room on an MI250X for cooperative grids that together pass its 96 units', () => {
    const { pools } = CARDS.MI250X.topology;
    const shape = { kind: 'cooperative', capacity: 96, blocksPerUnit: 1 };
    const grid = (name, each, startMs) =>
      launchOf(
        name,
        on(
          pools.flatMap((units) => units.slice(0, each)),
          startMs,
        ),
        shape,
      );
    expect(idsOf(pools, grid('a', 6, 0), grid('b', 7, 2))).toEqual(['cooperative-queued']);
    expect(idsOf(pools, grid('a', 6, 0), grid('b', 6, 2))).toEqual(['cooperative-serialized']);
  });

  it("says that a barrier would have hung only if a block waited for its own grid's", () => {
    const pools = [[0], [32, 33]];
    const shape = { capacity: 2, blocksPerUnit: 1 };
    const grid = (units, late) =>
      launchOf('a', [...on(units, 0), ...on(late, 2)], {
        ...shape,
        kind: 'cooperative',
        peakBlocks: units.length,
      });
    expect(idsOf(pools, grid([32], [0]), launchOf('b', on([0], 0), shape))).not.toContain(
      'cooperative-split',
    );
    expect(idsOf(pools, grid([32, 0], [0]), launchOf('b', on([33], 0), shape))).toContain(
      'cooperative-split',
    );
  });
});
