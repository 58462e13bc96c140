import { describe, expect, it } from 'vitest';
import { causeOf } from '../src/kernels/causes.js';
import { findCycle, wholeCycles } from '../src/kernels/cycle.js';
import { keyed, timeOfSameMix } from '../src/kernels/times.js';

/** Launches one after another, from words such as `gemm:3`. */
function launchesOf(words, slowdown = 1) {
  let now = 0;
  return words.map((word) => {
    const [name, time] = word.split(':');
    const ms = Number(time) * slowdown;
    return { kernel: keyed({ name }), startMs: (now += ms) - ms, ms, visit: 1 };
  });
}
const repeat = (count, step) => Array.from({ length: count }, () => step.split(' ')).flat();

describe('a cycle', () => {
  it.each([
    ['layers and one update', `${'gemm:2 norm:1 '.repeat(12)}update:4`, 40],
    ['one kernel for two sizes of problem', 'gemm:1 gemm:9', 10],
    ['no kernel that comes once', 'a:1 a:1 b:3 b:3 b:3', 11],
  ])('of %s gives the same slowdown wherever a visit begins', (_, step, stepMs) => {
    const cycle = findCycle(launchesOf(repeat(8, step).slice(1)));
    expect(cycle.wallMs).toBe(stepMs);
    const words = repeat(4, step);
    for (let start = 0; start < words.length / 4; start++) {
      const visit = launchesOf(words.slice(start, start + Math.ceil(0.6 * words.length)), 1.5).reverse();
      const { totalMs } = timeOfSameMix(cycle.mix, wholeCycles(visit, cycle));
      expect(totalMs).toBeCloseTo((1.5 * 1000 * stepMs) / step.split(' ').length, 6);
    }
  });

  it('is not cut by a rare kernel of no weight', () => {
    const words = [...repeat(50, 'a:5 b:5'), 'log:0.1', ...repeat(50, 'a:5 b:5')];
    expect(findCycle(launchesOf(words)).wallMs).toBe(10);
  });

  it.each([
    ['two steps', repeat(2, 'a:1 b:1 c:1')],
    ['one kernel that slows steadily', Array.from({ length: 100 }, (_, call) => `a:${1 + call}`)],
    ['one stretch after another', [...repeat(20, 'a:1'), ...repeat(30, 'b:1')]],
  ])('is not found in %s', (_, words) => {
    expect(findCycle(launchesOf(words))).toBeUndefined();
  });
});

it.each([
  [{ slowdown: 1.5, spread: 0.3 }, { rounds: 1, roundsWhenHeld: 2, slowdownAtMost: 2 }, 'noisy'],
  [{ slowdown: 1.03 }, { rounds: 1, roundsWhenHeld: 2, slowdownAtMost: 2 }, 'proportional'],
  [{ slowdown: 1.5 }, { rounds: 1, roundsWhenHeld: 1, slowdownAtMost: 1.03 }, 'unexplained'],
  [{ slowdown: 1.8 }, { rounds: 10, roundsWhenHeld: 11, slowdownAtMost: 1.1 }, 'unexplained'],
  [{ slowdown: 1.5 }, undefined, 'unexplained'],
])('blames no round for %j where the model says %j', (measured, bound, cause) => {
  expect(causeOf(measured, 132 / 128, bound)).toBe(cause);
});
