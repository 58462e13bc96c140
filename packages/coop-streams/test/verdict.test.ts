import { runMode, runProbes, runScenario } from '@gpu/coop-streams';
import { openDevice } from '@gpu/hip-native';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { judgeShapes } from '../src/checks/grid.js';
import { judgeMode } from '../src/checks/streams.js';
import { judgeTooLarge } from '../src/checks/too-large.js';
import { judgeTickets } from '../src/grid/tickets.js';
import { overlapMs, peakResident } from '../src/trace/intervals.js';
import { readRun } from '../src/trace/records.js';
import { kernelPrototype } from './launches.js';
import { CARDS, launchOf, traceOf } from './made-up.js';

describe('the two ratios', () => {
  const verdictOf = (mode, card, times, { spread = 0, disturbance, policy } = {}) => {
    const names = ['coop-1', 'coop-2', 'ordinary'];
    const timings = times.map((median, at) => ({
      launches: names.slice(0, at + 1),
      median,
      spread,
      samples: [median],
    }));
    const trace = traceOf(...names.map((name) => launchOf(name, [[0, 2]])));
    const measured = { trace, timings: timings.reverse(), held: [0, 0], disturbedRuns: 0, disturbance };
    return judgeMode(mode, measured, CARDS[card].info, policy);
  };
  const statusOf = (...values) => verdictOf(...values).status;

  it.each([
    ['least', 'H100', [10, 11.9, 13], 'pass'],
    ['least', 'H100', [10, 12.1, 12.1], 'fail'],
    ['least', 'H100', [10, 7.9, 7.9], 'fail'],
    ['least', 'emulator', [10, 18.1, 18.1], 'pass'],
    ['least', 'emulator', [10, 10, 10], 'fail'],
    ['half', 'H100', [10, 17.9, 17.9], 'fail'],
    ['half', 'H100', [10, 20, 22.1], 'fail'],
    ['full', 'emulator', [10, 20, 33.9], 'pass'],
    ['full', 'emulator', [10, 20, 34.1], 'fail'],
    ['full', 'H100', [10, 22.1, 30], 'fail'],
  ])('%s on %s with times %j: %s', (mode, card, times, status) =>
    expect(statusOf(mode, card, times)).toBe(status),
  );

  it('are inconclusive within their noise of a bound, and fail beyond it', () => {
    expect(statusOf('full', 'emulator', [10, 22.5, 30], { spread: 0.3 })).toBe('inconclusive');
    expect(statusOf('full', 'emulator', [10, 30, 30], { spread: 0.3 })).toBe('fail');
  });

  it('never fail when disturbed', () => {
    const disturbance = { cause: 'other-work', text: 'a stall' };
    expect(statusOf('half', 'emulator', [10, 40, 90], { disturbance })).toBe('inconclusive');
  });

  it.each(['MI300X', 'MI250X', 'RX 7900 XT', 'A100'])(
    'only warn on the unmeasured %s, and ask for the report',
    (card) => {
      expect(statusOf('half', card, [10, 20, 20])).toBe('pass');
      const { status, summary, expected, advice, evidence } = verdictOf('half', card, [10, 20, 30]);
      expect(status).toBe('warn');
      expect(summary).toContain(`has not been measured on ${CARDS[card].info.arch}`);
      expect(expected).toContain('is at most 1.1');
      expect(advice).toContain('gpu check --output');
      expect(evidence.at(-1).table.columns).toContain('Blocks in each pool');
    },
  );

  it("fail on any family where they miss the user's own policy", () => {
    expect(statusOf('least', 'MI300X', [10, 10, 10])).toBe('warn');
    expect(statusOf('least', 'MI300X', [10, 10, 10], { policy: 'serialized' })).toBe('fail');
  });
});

describe("a run's records", () => {
  const ORIGIN = 1_798_000_000_123_456_789n;
  /** One launch of blocks given as `[startNs, endNs, longestGapNs]`. */
  const read = (blocks, forced = 0n) => {
    const records = blocks.flatMap(([start, end, gap]) => [
      ORIGIN + BigInt(start),
      ORIGIN + BigInt(end),
      BigInt(gap) << 32n,
    ]);
    const words = new Uint32Array(BigUint64Array.of(ORIGIN, forced, 0n, 0n, 0n, 0n, ...records).buffer);
    const shape = { name: 'a', stream: 'a', blocks: blocks.length, durationMs: 2, delayMs: 0, waitFor: [] };
    return readRun({ streams: [], launches: [shape] }, [0], words, 1e9);
  };

  it('keep every nanosecond of a clock that counts from 1970', () => {
    const { trace, disturbance } = read([[1, 5_000_000_003, 40_000]]);
    expect(trace.launches[0]).toMatchObject({ startMs: 0.000001, endMs: 5000.000003 });
    expect(disturbance).toBeUndefined();
  });

  it('show a time slice within a block, one between blocks, and a gate that the deadline opened', () => {
    expect(read([[0, 3e6, 2.1e6]]).disturbance.text).toBe('a block of a stood still for 2.1 ms');
    expect(
      read([
        [0, 2e6, 0],
        [4e6, 6e6, 0],
      ]).disturbance.text,
    ).toMatch(/nothing of ours ran for 2 ms/);
    expect(read([[0, 2e6, 0]], 1n).disturbance.text).toMatch(/the host had not queued all launches/);
  });

  it('are kept if a clock is behind that of the gate', () => {
    expect(read([[-5e6, -3e6, 0]]).trace.launches[0].endMs).toBe(-3);
  });

  it('are refused if a block left none', () => {
    expect(() => read([[-ORIGIN, -ORIGIN, 0]])).toThrow(/one of its blocks never ran/);
  });
});

describe('a device that is shared', async () => {
  await using probe = await openDevice({ backend: 'emulator' });
  const everyKernel = await kernelPrototype(probe);

  async function withIntruder(launchIntruder) {
    const device = await openDevice({ backend: 'emulator' });
    onTestFinished(() => device.dispose());
    const source = `#include <gpu/prelude.h>
      extern "C" __global__ void stay(const gpu::u32* stop, gpu::u64 ticks) {
        for (gpu::Deadline deadline(ticks); !gpu::load_system(stop) && !deadline.passed();) gpu::sleep(100000);
      }`;
    const stay = (await device.compile(source)).kernel('stay', ['ptr', 'u64']);
    const stop = await device.alloc(4, { kind: 'mapped' });
    stop.view(Uint32Array)[0] = 0;
    onTestFinished(() => void ((stop.view(Uint32Array)[0] = 1), vi.restoreAllMocks()));
    launchIntruder((config, ms) => stay.launch(config, stop, ms * 1e6), device);
    return device;
  }

  /** Puts 2 ms of other work before those of our launches that `chosen` picks by their number. */
  const takingTurns = (chosen) => (intrude) => {
    const original = Reflect.get(everyKernel, 'launch');
    let count = 0;
    vi.spyOn(everyKernel, 'launch').mockImplementation(function (config, ...values) {
      if (this.name === 'timed_blocks' && chosen(count++))
        intrude({ grid: 1, block: 1, stream: config.stream }, 2);
      original.call(this, config, ...values);
    });
  };

  it('is inconclusive where other work always takes a turn, and claims no policy', async () => {
    const device = await withIntruder(takingTurns(() => true));
    const { results, timeline } = await runMode(device, 'half');
    expect(results[0]).toMatchObject({
      status: 'inconclusive',
      seen: expect.stringMatching(/nothing of ours ran/),
    });
    expect(timeline.statements).toEqual([]);
    const probes = await runProbes(device, ['queues', 'priority', 'barrier'], { repeats: 1 });
    expect(probes.results.map(({ status }) => status)).toEqual(Array(3).fill('inconclusive'));
  });

  it("announces a scenario that a display's watchdog may end, before it launches", async () => {
    const device = await withIntruder(() => {});
    Object.defineProperty(device, 'info', { value: { ...device.info, modes: { watchdog: true } } });
    const warning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    await runMode(device, 'full', { repeats: 1 });
    expect(warning).not.toHaveBeenCalled();
    vi.spyOn(everyKernel, 'launch').mockImplementation(function () {
      if (this.name === 'timed_blocks') throw new Error('launched');
    });
    // No block stays for long, but the launch takes four rounds.
    const scenario = { launches: [{ name: 'a', blocks: '400%', durationMs: 500 }] };
    await expect(runScenario(device, scenario)).rejects.toThrow('launched');
    expect(warning).toHaveBeenCalledExactlyOnceWith(
      expect.stringMatching(/may run for 2 s.*watchdog/),
      'GpuWarning',
    );
  });

  it('sets a few disturbed runs aside, and counts them', async () => {
    const device = await withIntruder(takingTurns((count) => count === 2 || count === 4));
    const [{ status, measurements }] = (await runScenario(device, { launches: [{ name: 'a' }] })).results;
    expect(status).toBe('pass');
    expect(measurements.disturbedRuns.value).toBe(2);
  });

  it('is inconclusive where other work holds some of the slots', async () => {
    const device = await withIntruder((intrude, on) =>
      intrude({ grid: 20, block: 1, stream: on.createStream() }, 30_000),
    );
    const [result] = (await runMode(device, 'full', { repeats: 1 })).results;
    expect(result).toMatchObject({
      status: 'inconclusive',
      seen: 'only 108 blocks fitted on the device, where 128 should',
    });
  });
});

describe('grids', () => {
  const attempt = { blockSize: 32, dynamicShared: 0, limit: 8, capacity: 8, safeCapacity: 8, resident: 8 };
  const healthy = { ...attempt, residentAtLimit: 8, atLimit: 'accepted', oneMore: 'cooperative-too-large' };
  it.each([
    [{}, 'pass'],
    [{ atLimit: 'cooperative-too-large' }, 'fail'],
    [{ oneMore: 'invalid-value' }, 'fail'],
    [{ resident: 6 }, 'inconclusive'],
    [{ resident: 6, safeCapacity: 6 }, 'warn'],
    [{ safeCapacity: 6 }, 'pass'],
  ])('at capacity, %j is %s', (change, status) => {
    expect(judgeTooLarge([healthy, { ...healthy, ...change }], CARDS.H100).status).toBe(status);
  });

  it.each([
    [
      'MI300X',
      { limit: 9728, capacity: 9216, safeCapacity: 9216, resident: 9216, residentAtLimit: 9232 },
      'pass',
    ],
    [
      'MI250X',
      { limit: 3520, capacity: 3072, safeCapacity: 3072, resident: 3072, residentAtLimit: 3072 },
      'pass',
    ],
    ['MI300X', { oneMore: 'accepted' }, 'warn'],
    ['RX 7900 XT', { atLimit: 'cooperative-too-large' }, 'warn'],
    ['MI250X', { resident: 6 }, 'inconclusive'],
    ['A100', { oneMore: 'accepted' }, 'fail'],
  ])('on %s, %j is %s', (card, change, status) => {
    const verdict = judgeTooLarge([{ ...healthy, ...change }], CARDS[card]);
    expect(verdict.status).toBe(status);
    expect(/gpu check --output/.test(verdict.advice)).toBe(status === 'warn' || status === 'inconclusive');
  });

  it('pass only if one of each dimensionality ran', () => {
    const shapes = [
      [2, 1, 1],
      [2, 2, 1],
      [1, 1, 2],
    ].map((grid) => ({ grid, block: [1, 1, 1], status: 'pass' }));
    expect(judgeShapes(shapes, 'held').status).toBe('pass');
    const verdict = judgeShapes(shapes.with(2, { ...shapes[2], status: 'left-out' }), 'held');
    expect(verdict).toMatchObject({ status: 'inconclusive', summary: 'no 3-D grid fits on this device' });
  });

  it.each([
    [{ tickets: [1, 0, 2, 3, 4, 5] }, 'pass'],
    [{ tickets: [0, 2, 1, 3, 4, 5] }, 'fail'],
    [{ tickets: [3, 1, 2, 0, 4, 5] }, 'fail'],
    [{ tickets: [0, 2, 1, 3, 4, 5], gaveUp: 1 }, 'disturbed'],
    [{ tickets: [0, 0, 0, 0, 0, 0], resident: 2 }, 'disturbed'],
  ])('with %j are judged %s', ({ tickets, gaveUp = 0, resident = 3 }, status) => {
    const words = Uint32Array.of(3, resident, 6, 4, gaveUp, 0, 0, 0, 0, 0, 0, 3, ...tickets);
    expect(judgeTickets({ grid: [3, 1, 1], block: [1, 1, 1] }, 2, words).status).toBe(status);
  });
});

it('finds the overlap and the peak that a count at each tick finds', () => {
  const block = fc
    .tuple(fc.nat(30), fc.integer({ min: 1, max: 6 }))
    .map(([start, length]) => [start, start + length]);
  const blocks = fc.array(block, { minLength: 1, maxLength: 8 });
  const ticks = Array.from({ length: 40 }, (_, tick) => tick);
  const at = (list, tick) => list.filter(([start, end]) => start <= tick && tick < end).length;
  const property = fc.property(blocks, blocks, (a, b) => {
    expect(overlapMs(launchOf('a', a), launchOf('b', b))).toBe(
      ticks.filter((t) => at(a, t) && at(b, t)).length,
    );
    expect(peakResident(launchOf('a', a))).toBe(Math.max(...ticks.map((tick) => at(a, tick))));
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});
