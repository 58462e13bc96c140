import { afterEach, expect, it, vi } from 'vitest';
import { Turns } from '../src/turns.js';

afterEach(() => vi.useRealTimers());

it('lets a transfer wait past its timeout while pieces arrive, and passes on the turn of one that gave up', async () => {
  vi.useFakeTimers();
  const turns = new Turns();
  expect([1, 2, 3, 4].map(() => turns.take({}))).toEqual([undefined, undefined, undefined, undefined]);
  const seen = [];
  for (const timeoutMs of [100, 10_000]) {
    turns.take({ timeoutMs }).then(
      () => seen.push(`${timeoutMs} started`),
      ({ code }) => seen.push(`${timeoutMs} ${code}`),
    );
  }
  for (let piece = 0; piece < 10; piece++) {
    await vi.advanceTimersByTimeAsync(60);
    turns.piecesDone++;
  }
  expect(seen).toEqual([]);
  await vi.advanceTimersByTimeAsync(200);
  turns.pass();
  await vi.advanceTimersByTimeAsync(0);
  expect(seen).toEqual(['100 timeout', '10000 started']);
});
