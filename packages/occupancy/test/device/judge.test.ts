import { describe, expect, it } from 'vitest';
import { blocksCheck } from '../../src/checks/blocks.js';
import { clusterErrorsCheck } from '../../src/checks/cluster-errors.js';
import { findArchitecture } from '../../src/index.js';

const UNITS = 10;
const tally = (perUnit, change = {}) => ({
  count: perUnit * UNITS,
  units: UNITS,
  fewest: perUnit,
  most: perUnit,
  disturbed: false,
  ...change,
});

function judge(name, kernel, runtime, ...tallies) {
  const query = { arch: findArchitecture(name), blockSize: 256, registers: 16, ...kernel };
  return blocksCheck.judge([{ limiter: 'waves', query, runtime, tallies }], {
    info: { arch: name, units: UNITS },
  });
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

  it('fails what is only near a known defect', () => {
    expect(judge('gfx906', {}, 7, tally(10)).status).toBe('fail');
    expect(judge('gfx906', {}, 8, tally(9)).status).toBe('fail');
    expect(judge('gfx906', {}, 8, tally(11)).status).toBe('fail');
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

it('occupancy.cluster-errors holds each vendor to its own answers', () => {
  const data = { maxClusterSize: 16, answers: [{ query: 'a cluster of size zero', answer: 'success, 0' }] };
  expect(clusterErrorsCheck.judge(data, { info: { vendor: 'nvidia' } }).status).toBe('pass');
  expect(clusterErrorsCheck.judge(data, { info: { vendor: 'amd' } }).status).toBe('fail');
});
