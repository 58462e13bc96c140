import { expect, it } from 'vitest';
import { bestOf, describeBest } from '../src/sweep/best.js';

const curve = (name, ...points) => ({
  name,
  points: points.map(([median, spread, status = 'ok'], at) => ({ x: at + 1, median, spread, status })),
});

it('names the fastest at each ratio, and no winner within the noise or with no rival', () => {
  const best = bestOf([
    curve('a', [100, 0], [100, 10], [100, 1], [100, 1, 'inconclusive']),
    curve('b', [101, 0], [80, 10], [80, 1], [50, 1]),
  ]);
  expect(best.map(describeBest)).toEqual([
    'At 1 ×, a and b are level, at 101 GB/s.',
    'At 2 ×, a and b are level, at 100 GB/s.',
    'At 3 ×, a is best, at 100 GB/s, 1.25 × the next.',
    'At 4 ×, only b has a figure to rely on, 50 GB/s.',
  ]);
});
