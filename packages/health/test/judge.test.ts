/** The verdicts on what the emulator cannot show: other processes, other families, sensors and stated peaks. */
import { describe, expect, it } from 'vitest';
import { judgeBandwidth } from '../src/bandwidth/judge.js';
import { judgeBurn } from '../src/burn/judge.js';
import { judgeMemory } from '../src/memory/judge.js';
import { memoryTests } from '../src/memory/patterns.js';
import { judgeUnits } from '../src/units/judge.js';

const GROUPS = [
  [0, 1, 2, 3],
  [4, 5, 6, 7],
];
const BUSY = 'another process is using the GPU';
const on = (info = {}) => ({ info: { index: 0, arch: 'sm_90', units: 8, ...info } }) as never;

/** A run in which `odd` changes what some units did, and null leaves one out. */
function run(odd = {}, fields = {}) {
  const samples = GROUPS.flat()
    .filter((unit) => odd[unit] !== null)
    .map((unit) => ({ unit, digest: 7, cycles: 1000, ms: 1, moved: false, ...odd[unit] }));
  return { work: 'FP32', usesMatrixUnit: false, seed: 0, rounds: 1, samples, ...fields };
}

describe('health.units', () => {
  const judge = (timed, { short = [], disturbance = '', info = {} } = {}) =>
    judgeUnits({ groups: GROUPS, works: [{ work: 'FP32', short, timed }], disturbance }, on(info));
  const thrice = (odd) => [run(odd), run(odd), run(odd)];
  const slow = { 5: { cycles: 1050 } };

  it('blames a slow unit only if it is slow in every run, and by over 2%', () => {
    expect(judge(thrice(slow))).toMatchObject({ status: 'fail', suspectUnits: [5] });
    expect(judge([run(slow), run(slow), run()]).status).toBe('pass');
    expect(judge(thrice({ 5: { cycles: 1019 } })).status).toBe('pass');
  });

  it('blames no unit for its speed beside another process, but still for its bits', () => {
    const verdict = judge(thrice(slow), { disturbance: BUSY });
    expect(verdict).toMatchObject({ status: 'inconclusive', seen: BUSY });
    expect(verdict.suspectUnits).toBeUndefined();
    const wrongOnce = [run({ ...slow, 2: { digest: 8 } }), run(slow), run(slow)];
    expect(judge(wrongOnce, { disturbance: BUSY })).toMatchObject({
      status: 'fail',
      suspectUnits: [2],
      seen: 'unit 2 (group 0) differed from the other units in FP32, and was wrong in 1 of 3 runs',
    });
    expect(judge(wrongOnce)).toMatchObject({ status: 'fail', suspectUnits: [2, 5] });
  });

  it('only warns of a slow unit on a family whose units have not been measured', () => {
    expect(judge(thrice(slow), { info: { arch: 'gfx942' } })).toMatchObject({
      status: 'warn',
      suspectUnits: [5],
    });
  });

  it('fails wrong bits that it cannot pin on a unit', () => {
    const split = Object.fromEntries(GROUPS[0].map((unit) => [unit, { digest: 8 }]));
    for (const odd of [split, { 3: { digest: 8, moved: true } }]) {
      expect(judge([run(odd), run(), run()])).toMatchObject({ status: 'fail', suspectUnits: [] });
    }
  });

  it('warns if a matrix unit that was never measured differs from its manual in all units alike', () => {
    const status = (fields, arch: string, odd = {}) =>
      judge(thrice({}), { short: [run(odd, fields)], info: { arch } }).status;
    expect(status({ expected: 9, usesMatrixUnit: true }, 'gfx942')).toBe('warn');
    expect(status({ expected: 9, usesMatrixUnit: true }, 'sm_90')).toBe('fail');
    expect(status({ expected: 9 }, 'gfx942')).toBe('fail');
    expect(status({ expected: 7, usesMatrixUnit: true }, 'gfx942', { 1: { digest: 8 } })).toBe('fail');
  });

  it('says which units it never reached', () => {
    expect(judge(thrice({ 6: null }), { info: { units: 10 } })).toMatchObject({
      status: 'inconclusive',
      summary: expect.stringMatching(/^3 of 10 units never reached/),
      seen: 'left out: ids 6, and 2 whose ids are not known',
      evidence: [{ unitMap: { groups: [{}, { values: [0, 0, null, 0] }] } }, {}],
    });
  });

  it('does not pass a GPU with half of its units slow', () => {
    const half = Object.fromEntries(GROUPS[1].map((unit) => [unit, { cycles: 1050 }]));
    expect(judge(thrice(half)).status).toBe('inconclusive');
    expect(judge(thrice(half), { info: { arch: 'gfx942' } })).toMatchObject({
      status: 'warn',
      advice: expect.stringContaining('not been measured on gfx942'),
    });
  });

  it('does not pass a GPU with most of its units slow', () => {
    const most = Object.fromEntries([0, 1, 2, 3, 4, 7].map((unit) => [unit, { cycles: 1050 }]));
    expect(judge(thrice(most))).toMatchObject({
      status: 'inconclusive',
      summary: 'most units took up to 5% more cycles than the fastest, in FP32',
      seen: expect.stringMatching(/ids 5-6$/),
    });
    expect(judge([run(most), run(most), run()]).status).toBe('pass');
    expect(judge(thrice({ 5: { cycles: 985 } })).status).toBe('pass');
  });
});

describe('health.memory', () => {
  it('is inconclusive when most of the memory is taken', () => {
    const data = {
      totalBytes: 1000,
      freeBytes: 400,
      wantedBytes: 390,
      testedBytes: 390,
      tests: 1,
      movedBytes: 1,
      ms: 1,
    };
    expect(judgeMemory(data)).toMatchObject({
      status: 'inconclusive',
      summary: expect.stringContaining('39%'),
    });
  });

  it("is inconclusive when the host's limit left it little of the free memory", () => {
    const status = (bytes: number) =>
      judgeMemory({
        totalBytes: 1000,
        freeBytes: 950,
        wantedBytes: bytes,
        testedBytes: bytes,
        tests: 1,
        movedBytes: 1,
        ms: 1,
      }).status;
    expect([status(450), status(15)]).toEqual(['pass', 'inconclusive']);
  });

  it('reads back every pattern, and walks a one and a zero through every bit', () => {
    const passes = memoryTests.flatMap((test) => test.passes);
    for (const [at, { next }] of passes.entries()) if (next) expect(passes[at + 1].expected).toEqual(next);
    const walking = memoryTests.filter(({ name }) => name === 'walking bits').map((test) => test.passes);
    const allOnes = 2n ** 64n - 1n;
    expect(walking.reduce((sum, [one]) => sum + one.next.mask, 0n)).toBe(allOnes);
    expect(walking.reduce((sum, [, , zero]) => sum + (allOnes - zero.next.mask), 0n)).toBe(allOnes);
  });
});

describe('health.bandwidth', () => {
  const speed = (median: number) => ({ median, spread: 1 });
  const judge = (memory: number, fields = {}) => {
    const transfers = {
      memoryRead: speed(memory),
      memoryWrite: speed(memory),
      hostToDevice: speed(50),
      deviceToHost: speed(300),
    };
    const data = {
      transfers,
      arithmetic: { fp32: speed(1) },
      runs: [run()],
      groups: GROUPS,
      pciePeak: 64e9,
      cyclesPerSecond: 2e9,
    };
    return judgeBandwidth({ ...data, ...fields }, on({ peakMemoryBytesPerSecond: 3e12, peakClockHz: 2e9 }));
  };

  it('gives the share of each stated peak, unless the speed is over it', () => {
    const { status, measurements } = judge(2700);
    expect(status).toBe('pass');
    expect(measurements).toMatchObject({
      memoryReadOfPeak: { value: 90 },
      hostToDeviceOfPeak: { value: 78.1 },
      clockOfPeak: { value: 100 },
      hostToDevice: { kind: 'performance', tolerance: 0.5 },
    });
    expect(measurements).not.toHaveProperty('deviceToHostOfPeak');
  });

  it('does not pass a lone GPU at a third of its speed', () => {
    expect(judge(1000).status).toBe('fail');
    expect(judge(2700, { cyclesPerSecond: 0.66e9 })).toMatchObject({
      status: 'warn',
      summary: expect.stringContaining('33%'),
    });
  });

  it('neither judges nor offers for comparison a speed beside another process, but fails wrong bits', () => {
    expect(judge(1000, { disturbance: BUSY })).toMatchObject({
      status: 'inconclusive',
      measurements: { memoryRead: { kind: 'info' } },
    });
    expect(judge(1000, { disturbance: BUSY, runs: [run({ 1: { digest: 8 } })] }).status).toBe('fail');
  });
});

describe('health.burn', () => {
  function judge(count: number, slowdownsAt: (at: number) => string[], fields = {}, info = {}) {
    const readings = Array.from({ length: count }, (_, at) => ({
      seconds: at,
      gigaflops: 5,
      powerWatts: at < count / 10 ? 100 : 693,
      powerLimitWatts: 700,
      slowdowns: slowdownsAt(at),
    }));
    const value = {
      hottest: 'FP32',
      seconds: count,
      groups: GROUPS,
      runs: new Map(),
      mistakes: [],
      readings,
      ...fields,
    };
    return judgeBurn(new Map([[0, { status: 'fulfilled', value }]]) as never, on(info));
  }

  it('passes at the power limit, and plots a long burn in few points', () => {
    const { status, measurements, evidence } = judge(10_000, () => ['power-cap']);
    expect(status).toBe('pass');
    expect(measurements.powerOfLimit).toMatchObject({ value: 99 });
    expect(evidence).toMatchObject([
      { title: 'Speed' },
      { title: 'Power', plot: { series: [{ points: { length: 120 } }], references: [{ y: 700 }] } },
    ]);
  });

  it('judges a slowdown only if it lasts', () => {
    expect(judge(20, (at) => (at % 3 ? ['hardware'] : [])).status).toBe('pass');
    expect(judge(20, (at) => (at > 9 ? ['thermal'] : [])).status).toBe('warn');
    expect(judge(20, (at) => (at > 9 ? ['thermal', 'hardware-thermal'] : []))).toMatchObject({
      status: 'fail',
      seen: 'slowed in 10 of 20 readings, from 10 s on',
    });
  });

  it('does not let a warning about a matrix format hide a GPU that overheats', () => {
    const mistakes = [{ run: run({}, { expected: 9, usesMatrixUnit: true }), unit: 0, unanimous: true }];
    const status = (slowdowns: string[]) =>
      judge(20, () => slowdowns, { mistakes, runs: new Map([['FP32', 1]]) }, { arch: 'sm_80' }).status;
    expect([status([]), status(['hardware-thermal'])]).toEqual(['warn', 'fail']);
  });

  it('is inconclusive beside another process', () => {
    expect(judge(20, () => [], { disturbance: BUSY }).status).toBe('inconclusive');
  });
});
