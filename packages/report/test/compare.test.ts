import { describe, expect, it } from 'vitest';
import {
  minimalReport,
  sampleReport,
  sampleSweep,
  setFigure,
} from '../../../tools/testing/sample-documents.js';
import {
  compareReports,
  compareSweeps,
  comparisonExitStatus,
  renderComparison,
  REPORT_FORMATS,
} from '../src/index.js';

const brief = ({ changes }) => changes.map((c) => `${c.effect}: ${c.where} ${c.what} ${c.old} > ${c.new}`);

function after(change, options, deviceCount = 1) {
  const [old, next] = [sampleReport('a', deviceCount), sampleReport('a', deviceCount)];
  change(next, old);
  return compareReports(old, next, options);
}

describe('comparing reports', () => {
  it('finds nothing in what is only information', () => {
    const comparison = after((next) => (next.results[0].measurements.firstUnit.value = 77));
    expect(comparison.changes).toEqual([]);
    expect(renderComparison(comparison)).toContain('NO REGRESSION: no change');
  });

  it.each([
    ['pass', 'fail', 'regression', 1],
    ['skip', 'error', 'regression', 1],
    ['pass', 'skip', 'regression', 1],
    ['pass', 'inconclusive', 'inconclusive', 4],
    ['pass', 'warn', 'change', 0],
    ['fail', 'error', 'change', 0],
    ['fail', 'pass', 'improvement', 0],
  ])('takes %s to %s as a %s', (from, to, effect, status) => {
    const comparison = after((next, old) => ([old.results[1].status, next.results[1].status] = [from, to]));
    expect(brief(comparison)).toEqual([`${effect}: GPU 0 coop.streams.half ${from} > ${to}`]);
    expect(comparisonExitStatus(comparison)).toBe(status);
  });

  it('does not let a pass hide a failure of the same check', () => {
    const comparison = after(({ results }) => results.unshift({ ...results[1], status: 'fail' }));
    expect(brief(comparison)).toEqual(['regression: GPU 0 coop.streams.half pass > fail']);
  });

  it('does not let a check vanish, or keep failing unmentioned', () => {
    expect(brief(after((next) => next.results.pop()))).toEqual([
      'regression: GPU 0 oversub.staged pass > not run',
    ]);
    const stillFailing = after((next, old) => (old.results[0].status = next.results[0].status = 'fail'));
    expect(stillFailing.notes).toEqual(['occupancy.blocks does not pass in either run (GPU 0).']);
  });

  it.each([
    [0, 7, 'regression: GPU 0 occupancy.blocks blocksPerUnit 8 > 7'],
    [0, 9, 'improvement: GPU 0 occupancy.blocks blocksPerUnit 8 > 9'],
    [1, 'serial', 'regression: GPU 0 coop.streams.half policy overlap > serial'],
    [2, 45, 'regression: GPU 0 oversub.staged throughput 50 ± 0.5 GB/s > 45 ± 0.5 GB/s'],
    [2, 55, 'improvement: GPU 0 oversub.staged throughput 50 ± 0.5 GB/s > 55 ± 0.5 GB/s'],
  ])('names a figure of result %i that became %j', (at, value, expected) => {
    expect(brief(after((next) => setFigure(next.results[at], value)))).toEqual([expected]);
  });

  it('does not hold a repaired GPU to what it measured while broken', () => {
    const repaired = after((_, old) =>
      setFigure(Object.assign(old.results[1], { status: 'fail' }), 'serial'),
    );
    expect(repaired.changes.map((change) => change.effect)).toEqual(['change', 'improvement']);
  });

  it('takes a move within the spread or the tolerance as none', () => {
    const moved = (change, options) =>
      after((next) => Object.assign(next.results[2].measurements.throughput, change), options).changes.length;
    expect([moved({ value: 40, spread: 4 }), moved({ value: 40, spread: 3 })]).toEqual([0, 1]);
    expect([moved({ value: 47.6 }), moved({ value: 47.6 }, { tolerance: 0.01 })]).toEqual([0, 1]);
  });

  it('draws nothing from a disturbed or an emulated speed', () => {
    const disturbed = after((next) =>
      setFigure(Object.assign(next.results[2], { status: 'inconclusive' }), 5),
    );
    expect(disturbed.changes.map((change) => change.effect)).toEqual(['inconclusive']);
    const emulated = after((next, old) => {
      old.devices[0].emulated = next.devices[0].emulated = true;
      setFigure(next.results[2], 5);
    });
    expect(emulated).toMatchObject({ changes: [], notes: [expect.stringContaining('emulated')] });
  });

  it.each([undefined, 'GPU-XX'])(
    'names the lost GPU, though later ones were renumbered (UUID %s)',
    (uuid) => {
      const { changes } = after(
        (next, old) => {
          for (const device of [...old.devices, ...next.devices]) device.uuid = uuid ?? device.uuid;
          next.devices = [next.devices[0], { ...next.devices[2], index: 1 }];
          next.results.length = 6;
        },
        {},
        3,
      );
      expect(changes).toMatchObject([
        { effect: 'regression', where: 'GPU 1', new: 'absent', detail: '0000:11:00.0' },
      ]);
    },
  );

  it('lists a new driver, and counts lost units but not the little memory that a driver keeps', () => {
    const device = { driverVersion: '590.2', units: 130, memoryBytes: 79.7 * 1024 ** 3 };
    expect(brief(after((next) => Object.assign(next.devices[0], device)))).toEqual([
      'regression: GPU 0 device units 132 > 130',
      'change: GPU 0 driver 580.1 > 590.2',
    ]);
  });

  it('says when the devices are of different kinds, and blames neither for its figures', () => {
    const comparison = after((next) => {
      Object.assign(next.devices[0], { name: 'Older GPU', arch: 'sm_80' });
      setFigure(next.results[2], 20);
    });
    expect(comparisonExitStatus(comparison)).toBe(0);
    expect(renderComparison(comparison)).toMatch(
      /different kinds of device: Sample GPU .* and Older GPU[^]*20 ±/,
    );
  });

  it.each([
    { name: 'Sample GPU MIG 1g.10gb', units: 16, uuid: 'MIG-1' },
    { name: 'Sample GPU MIG 7g.80gb', modeNames: ['MIG 7g.80gb'] },
    { modeNames: ['MIG 7g.80gb'] },
    { modeNames: ['CPX partition'] },
    { name: 'Sample GPU PCIe', units: 114 },
  ])('takes a GPU that came back as %j for a regression, and not the way back', (device) => {
    const changed = (side, other) => {
      other.devices[0].modeNames = [];
      Object.assign(side.devices[0], device);
      if (device.modeNames)
        side.results.push({ ...side.results[1], id: 'node.mig', device: null, status: 'warn' });
    };
    expect(after(changed).changes[0]).toMatchObject({ effect: 'regression', what: 'device' });
    expect(comparisonExitStatus(after((next, old) => changed(old, next)))).toBe(0);
  });

  it("lets another node's smaller model differ", () => {
    const comparison = after((next) => {
      next.host.name = 'b';
      Object.assign(next.devices[0], { name: 'Sample GPU PCIe', units: 114 });
    });
    expect(comparisonExitStatus(comparison)).toBe(0);
  });

  it.each([
    [2, 'inconclusive: GPU 1 device checked > not checked'],
    [1, expect.stringMatching(/^regression: GPU 1 device .* > absent/)],
  ])('tells a GPU that --device left out from a lost one, with %i visible', (visibleDevices, expected) => {
    const chosen = (next) => Object.assign(next, sampleReport('a'), { visibleDevices });
    expect(brief(after(chosen, {}, 2))).toEqual([expected]);
  });

  it('sees a GPU go that --device left out of both runs', () => {
    const [old, next] = [8, 7].map((visibleDevices) => ({ ...sampleReport(), visibleDevices }));
    expect(compareReports(old, next).changes).toMatchObject([
      { effect: 'regression', what: 'device count', new: '7' },
    ]);
  });

  it('does not take a run without the spec of the old one for a regression', () => {
    const old = sampleReport();
    old.results.push({ id: 'spec.driver', device: null, status: 'pass', summary: '', measurements: {} });
    expect(compareReports(old, sampleReport()).changes).toMatchObject([
      { effect: 'change', what: 'spec.driver' },
    ]);
  });

  it('says that --skip left a check out, and keeps the advice for one that fails', () => {
    const comparison = after((next) => {
      Object.assign(next, { skip: ['oversub'] }).results.pop();
      Object.assign(next.results[0], { status: 'fail', advice: 'Reset it.' });
    });
    expect(renderComparison(comparison)).toMatch(
      /not run +--skip left it out[^]*occupancy.blocks +GPU 0: Reset it./,
    );
  });

  it('counts a real GPU that became an emulated one as lost', () => {
    expect(comparisonExitStatus(after((next) => (next.devices[0].emulated = true)))).toBe(1);
  });

  it('lists bare values that changed, without guessing which way is better', () => {
    const old = minimalReport('a', { blocks: 8, ms: 1.5, ratio: 1.01, mode: 'x' });
    const next = minimalReport('a', { blocks: 7, ms: 3.5, ratio: 1.02, mode: 'y' });
    expect(brief(compareReports(old, next))).toEqual([
      'change: GPU 0 occupancy.blocks blocks 8 > 7',
      'change: GPU 0 occupancy.blocks ms 1.5 > 3.5',
      'change: GPU 0 occupancy.blocks mode x > y',
    ]);
  });

  it('takes a figure with a spread or a direction, but no kind, as a noisy one', () => {
    const run = (speed, jitter) =>
      minimalReport('a', {
        speed: { value: speed, spread: 5, better: 'higher' },
        jitter: { value: jitter, spread: 50 },
        list: { value: [1, 2] },
      });
    expect(brief(compareReports(run(1000, 1000), run(500, 1001)))).toEqual([
      'regression: GPU 0 occupancy.blocks speed 1000 ± 5 > 500 ± 5',
    ]);
  });

  it.each(REPORT_FORMATS)('renders as %s', (format) => {
    const comparison = after((next) => setFigure(next.results[1], 'serial'));
    expect(renderComparison(comparison, format)).toMatch(/coop.streams.half policy[^]*overlap[^]*serial/);
  });
});

describe('comparing sweeps', () => {
  it('names the points that moved or stalled, and the settings that differ', () => {
    const next = { ...sampleSweep(), settings: { command: 'python other.py' } };
    const { points } = next.series[0];
    [points[0].median, points[1].median, points[2].median] = [10.2, 12, 30];
    Object.assign(points[3], { median: null, status: 'timeout' });
    next.series[1].points[0].median = 1000;
    expect(brief(compareSweeps(sampleSweep(), next))).toEqual([
      'regression: measured units held = 8 19.5 ± 0.1 ms > 30 ± 0.1 ms',
      'regression: measured units held = 16 ok > timeout',
      'change: Sweep command python gemm.py > python other.py',
      'improvement: measured units held = 4 19.25 ± 0.1 ms > 12 ± 0.1 ms',
    ]);
  });

  it('is inconclusive about what an interrupted sweep did not reach', () => {
    const next = { ...sampleSweep(), interrupted: true };
    next.series[0].points.pop();
    expect(comparisonExitStatus(compareSweeps(sampleSweep(), next))).toBe(4);
  });

  it('compares no speeds on an emulated device, but still its verdicts', () => {
    const [old, next] = [sampleSweep(), sampleSweep()];
    old.device.emulated = next.device.emulated = true;
    next.series[0].points[0].median = 30;
    expect(compareSweeps(old, next)).toMatchObject({
      changes: [],
      notes: ['Speeds on an emulated device are not compared.'],
    });
    next.series[0].points[1].status = 'timeout';
    expect(comparisonExitStatus(compareSweeps(old, next))).toBe(1);
  });

  it('says when the devices are of different kinds', () => {
    const next = sampleSweep();
    next.device.arch = 'sm_80';
    next.series[0].points[0].median = 30;
    expect(compareSweeps(sampleSweep(), next)).toMatchObject({
      sameKindOfDevice: false,
      changes: [{ effect: 'change', what: 'device' }, { effect: 'change' }],
    });
  });

  it('counts a real GPU that became an emulated one as lost', () => {
    const next = sampleSweep();
    next.device.emulated = true;
    expect(comparisonExitStatus(compareSweeps(sampleSweep(), next))).toBe(1);
  });

  it('refuses sweeps that measure different things, or share no point', () => {
    const against = (change) => () => compareSweeps(sampleSweep(), { ...sampleSweep(), ...change });
    expect(against({ y: { label: 'time', unit: 's', better: 'lower' } })).toThrow('measure different things');
    expect(against({ series: [] })).toThrow('no point in common');
  });
});
