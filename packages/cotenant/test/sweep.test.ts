import { sweep } from '@gpu/cotenant';
import { openDevice } from '@gpu/hip-native';
import { renderSweep } from '@gpu/report';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

let device, work;
beforeAll(async () => {
  device = await openDevice();
  const source = '#include <gpu/prelude.h>\nextern "C" __global__ void work() { gpu::sleep(1000000); }';
  work = (await device.compile(source)).kernel('work', []);
});
afterAll(() => device.dispose());

/** Blocks of a millisecond, one to a unit, timed on the device's clock. */
const blocks = (grid) => async () => {
  using start = device.stream.record({ timed: true });
  work.launch({ grid, block: 1, dynamicShared: device.info.limits.sharedPerBlock });
  using end = device.stream.record({ timed: true });
  await end.synchronize();
  return end.msSince(start);
};
const pointsOf = (result) => result.series[0].points;
const slowdowns = (result) => pointsOf(result).map((point) => point.columns.slowdown?.value);
const near = (values) => values.map((value) => expect.closeTo(value, 1));

describe('a sweep in this process', () => {
  it('shows the slowdown that the lost units imply', async () => {
    const result = await sweep(device, blocks(24), { counts: [2, 4, 6], better: 'lower' });
    expect(pointsOf(result).map(({ x }) => x)).toEqual([0, 2, 4, 6]);
    expect(slowdowns(result)).toEqual(near([1, 8 / 6, 2, 4]));
    expect(result.series[1]).toMatchObject({
      reference: true,
      points: near([3, 4, 6, 12]).map((median) => ({ median })),
    });
    expect(result.findings).toEqual([]);
    expect(renderSweep(result, 'csv')).toMatch(
      /^series,units held,figure,spread,slowdown,ideal,status,emulated/,
    );
  });

  it('finds the cliff of a grid that just filled the device', async () => {
    const result = await sweep(device, blocks(8), { counts: [1, 2], better: 'lower' });
    expect(slowdowns(result)).toEqual(near([1, 2, 2]));
    expect(pointsOf(result).map(({ note }) => note)).toEqual([undefined, 'cliff', undefined]);
    expect(result.findings).toEqual([expect.stringMatching(/from 0 to 1 units held .* explain 1.14×/)]);
  });

  it('sees no cliff in a step that is within the noise', async () => {
    const figures = { 8: [100, 100, 70, 130], 7: [40, 60, 80] };
    const result = await sweep(device, ({ freeUnits }) => figures[freeUnits].shift(), { counts: [1] });
    expect(pointsOf(result)[1]).toMatchObject({ median: 60, spread: expect.closeTo(29.65, 1) });
    expect(result.findings).toEqual([]);
  });

  it('warms up, interleaves its repeats, and shares the baseline between placements', async () => {
    const seen = [];
    const result = await sweep(device, ({ held }) => void seen.push(held.join()), {
      counts: [2],
      placements: ['packed', 'spread'],
      repeats: 2,
    });
    expect(seen).toEqual(['', '', '0,1', '0,16', '0,16', '0,1', '']);
    expect(result.series.map(({ name }) => name)).toEqual(['packed', 'spread', 'proportional ideal']);
    expect(result.y).toEqual({ label: 'wall time', unit: 'ms', better: 'lower' });
  });

  it('records a stall and an error, and goes on', async () => {
    const workload = async ({ held, signal }) => {
      if (held.length === 1) await new Promise((ended) => signal.addEventListener('abort', ended));
      if (held.length === 2) throw new Error('no luck');
      return 5;
    };
    const result = await sweep(device, workload, { counts: [1, 2, 3], timeoutMs: 1500 });
    expect(pointsOf(result)).toMatchObject([
      { status: 'ok' },
      { status: 'timeout', median: null },
      { status: 'error', note: 'no luck' },
      { status: 'ok', samples: [5, 5, 5] },
    ]);
  });

  it('gives no slowdown for a run that outlasted its hold', async () => {
    const result = await sweep(device, blocks(400), {
      counts: [4],
      repeats: 1,
      leaseMs: 20,
      better: 'lower',
    });
    expect(pointsOf(result)[1]).toMatchObject({ status: 'inconclusive', columns: { slowdown: null } });
  });

  it('keeps what it measured when it is stopped', async () => {
    const stop = new AbortController();
    const workload = ({ held }) => (held.length === 2 && stop.abort()) || 7;
    const result = await sweep(device, workload, { counts: [1, 2], signal: stop.signal });
    expect(result.interrupted).toBe(true);
    expect(result.warnings).toEqual([expect.stringContaining('noise is unknown')]);
    expect(pointsOf(result)).toMatchObject([{ samples: [7] }, { samples: [7] }, { status: 'skip' }]);
  });

  it('has no ideal and no cliff where blocks share their units', async () => {
    const result = await sweep(device, ({ held }) => (held.length > 0 ? 1 : 4), {
      counts: [1],
      maxOccupancy: 2,
    });
    expect(pointsOf(result)[1].columns).toMatchObject({ slowdown: { value: 4 }, ideal: null });
    expect(result).toMatchObject({ findings: [], series: [{ name: 'hardware' }] });
  });

  it('doubts a figure that improves with fewer units', async () => {
    const { warnings } = await sweep(device, blocks(8), { counts: [4], repeats: 2 });
    expect(warnings).toEqual([expect.stringContaining('Is higher really better?')]);
  });

  it.each([
    [{ counts: [] }, 'counts must be a list'],
    [{ counts: [8] }, 'from 1 to 7'],
    [{ counts: [1], repeats: 0 }, 'repeats must be'],
    [{ counts: [1], better: 'faster' }, 'better must be one of'],
    [{ counts: [1], placements: ['left'] }, 'placement must be one of'],
  ])('refuses %j before it runs anything', async (options, message) => {
    await expect(sweep(device, () => expect.unreachable(), options)).rejects.toThrow(message);
  });
});
