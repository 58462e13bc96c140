import { describe, expect, it } from 'vitest';
import { blocksCheck } from '../../src/checks/blocks.js';
import { clusterErrorsCheck } from '../../src/checks/cluster-errors.js';
import { clustersCheck } from '../../src/checks/clusters.js';
import { findArchitecture } from '../../src/index.js';

const UNITS = 10;
const tally = (perUnit, change = {}) => ({
  count: perUnit * UNITS,
  inOneLaunch: perUnit * UNITS,
  units: UNITS,
  fewest: perUnit,
  most: perUnit,
  disturbed: false,
  ...change,
});

function judge(name, kernel, runtime, ...tallies) {
  const query = { arch: findArchitecture(name), blockSize: 256, registers: 16, ...kernel };
  return blocksCheck.judge(
    { dies: [], pools: [], cases: [{ limiter: 'waves', query, runtime, tallies }] },
    {
      info: { arch: name, units: UNITS },
    },
  );
}

describe('occupancy.blocks', () => {
  it.each([
    ['gfx906', {}, 8, 10, '8 waves'],
    ['gfx950', { blockSize: 64, dynamicShared: 12_000 }, 13, 12, 'step'],
    ['gfx906', { blockSize: 128, registers: 24 }, 20, 16, 'barriers'],
    ['gfx942', { blockSize: 64, sgprs: 92 }, 32, 28, 'trap handler'],
    ['gfx1100', {}, 4, 8, 'CU mode'],
    ['gfx1151', { blockSize: 256, dynamicShared: 12_288 }, 5, 8, "half of a WGP's LDS"],
  ])(
    'warns of a known defect on %s with %j: HIP says %i and %i run',
    (arch, kernel, runtime, count, defect) => {
      expect(judge(arch, kernel, runtime, tally(count))).toMatchObject({
        status: 'warn',
        summary: expect.stringContaining(defect),
      });
    },
  );

  it('fails fewer blocks than the runtime promised on any family, unless a known defect explains them exactly', () => {
    expect(judge('gfx906', {}, 8, tally(7)).status).toBe('fail');
    expect(judge('gfx950', { blockSize: 64, dynamicShared: 12_000 }, 13, tally(11)).status).toBe('fail');
    expect(judge('sm_120', {}, 6, tally(5)).status).toBe('fail');
  });

  it.each([
    [7, 10],
    [8, 9],
    [8, 11],
  ])('takes HIP saying %i where %i run for no known defect, and asks for the report', (runtime, count) => {
    expect(judge('gfx906', {}, runtime, tally(count))).toMatchObject({
      status: 'warn',
      summary: expect.stringContaining('not been measured on gfx906'),
      advice: expect.stringContaining('gpu check --output'),
    });
  });

  it("excuses nothing on NVIDIA by HIP's defects", () => {
    expect(judge('sm_90', { blockSize: 32, dynamicShared: 7000 }, 29, tally(28)).status).toBe('fail');
  });

  it('never fails a GPU for an error of the model', () => {
    expect(judge('sm_90', {}, 8, tally(8)).status).toBe('pass');
    expect(judge('sm_90', {}, 7, tally(7))).toMatchObject({
      status: 'warn',
      advice: expect.stringContaining('sound'),
    });
  });

  it.each([
    ['varies', [tally(6), tally(7), tally(6)]],
    ['misses a unit', [tally(8, { count: 72, units: 9 })]],
    ['is uneven', [tally(8, { count: 77, fewest: 5 })]],
    ['always stood still', [tally(7, { disturbed: true }), tally(7, { disturbed: true })]],
  ])('calls a low count that %s inconclusive', (_, tallies) => {
    expect(judge('sm_90', {}, 8, ...tallies).status).toBe('inconclusive');
  });

  it('believes the best count, since no disturbance adds blocks', () => {
    expect(judge('sm_90', {}, 8, tally(5), tally(8)).status).toBe('pass');
    expect(judge('sm_90', {}, 8, tally(9, { disturbed: true }), tally(8)).status).toBe('fail');
  });
});

describe('the cluster checks', () => {
  const asksForReport = { status: 'warn', advice: expect.stringContaining('gpu check --output') };

  it.each([
    ['nvidia', 'sm_90', 'no-clusters', { status: 'pass' }],
    ['nvidia', 'sm_90', 'invalid-cluster-size', { status: 'fail' }],
    ['nvidia', 'sm_100', 'invalid-cluster-size', asksForReport],
    ['amd', 'gfx1250', 'invalid-cluster-size', { status: 'pass' }],
    ['amd', 'gfx1250', 'no-clusters', asksForReport],
  ])('judge a size of zero on %s %s that gets %j', (vendor, arch, answer, verdict) => {
    const data = { maxClusterSize: 16, answers: [{ query: 'a cluster of size zero', answer }] };
    expect(clusterErrorsCheck.judge(data, { info: { vendor, arch } })).toMatchObject(verdict);
  });

  function judgeClusters(arch, count) {
    const units = [...Array(32).keys()];
    const topology = { units, groups: [units.slice(0, 16), units.slice(16)], dies: [units], pools: [units] };
    const query = { arch: findArchitecture(arch), blockSize: 128, registers: 16 };
    const active = [{ size: 16, runtime: 16, tallies: [tally(8, { count, inOneLaunch: count })] }];
    const cases = [{ name: 'no shared memory', query, largest: { runtime: 16, counted: 16 }, active }];
    return clustersCheck.judge({ topology, cases, free: true }, { info: { arch, units: 32 } });
  }

  it('fail too few clusters only where that was measured, and keep what is needed to act on it', () => {
    expect(judgeClusters('sm_90', 16).status).toBe('pass');
    expect(judgeClusters('sm_90', 15).status).toBe('fail');
    expect(judgeClusters('sm_100', 16).status).toBe('pass');
    const verdict = judgeClusters('sm_100', 15);
    expect(verdict).toMatchObject({ ...asksForReport, summary: expect.stringContaining('sm_100') });
    const [answers, topology, counts] = verdict.evidence.map(({ table }) => table.rows);
    expect(answers[1].slice(1, 4)).toEqual([16, 16, 15]);
    expect(topology[1]).toEqual([0, 0, 1, 16, '16-31']);
    expect(counts[0].slice(1, 3)).toEqual([15, 15]);
  });
});
