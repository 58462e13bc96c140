import { describe, expect, it } from 'vitest';
import { deriveStatements } from '../src/trace/statements.js';
import { onEmulator } from './emulated.js';
import { launchOf, traceOf } from './made-up.js';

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
function statementsUnder(fault: string) {
  const body = `
    const all = {};
    for (const [name, scenario] of Object.entries(${JSON.stringify(SCENARIOS)})) {
      all[name] = (await coop.runScenario(device, scenario, { repeats: 1 })).timeline.statements;
    }
    return all;`;
  if (!runs.has(fault)) runs.set(fault, onEmulator({ FAULT: fault }, body));
  return runs.get(fault);
}

const casesOf = async (id, [scenario, fault = '']) =>
  (await statementsUnder(fault))[scenario].find((statement) => statement.id === id)?.cases;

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
  ['cooperative-queued', ['a', 'b'], ['largeCooperative', 'concurrent-cooperative'], ['smallCooperative']],
  ['cooperative-split', ['a'], ['full', 'overreport-occupancy'], ['full']],
  ['ordinary-beside-cooperative', ['a', 'b'], ['mixed'], ['mixed', 'serialize-streams']],
  ['ordinary-excluded', ['a', 'b'], ['mixed', 'serialize-streams'], ['twoAndOne']],
  ['ordinary-queued', ['a', 'b'], ['fullMixed'], ['mixed', 'serialize-streams']],
  ['ordinary-overlapped', ['a', 'b'], ['ordinary'], ['ordinary', 'single-queue']],
  ['ordinary-serialized', ['a', 'b'], ['ordinary', 'single-queue'], ['ordinary']],
  ['in-rounds', ['a'], ['double'], ['ordinary']],
  ['priority-honoured', ['b', 'a'], ['urgent'], ['urgent', 'ignore-priority']],
  ['priority-ignored', ['b', 'a'], ['urgent', 'ignore-priority'], ['urgent']],
  ['held-by-delay', ['a', 'b'], ['delayFirst', 'concurrent-cooperative'], ['urgent']],
])('%s', (id, launches, whereTrue, whereFalse) => {
  it(`is stated of ${whereTrue.join(' under ')}`, async () =>
    expect(await casesOf(id, whereTrue)).toEqual([launches]));
  it(`is not stated of ${whereFalse.join(' under ')}`, async () =>
    expect(await casesOf(id, whereFalse)).toBeUndefined());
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
