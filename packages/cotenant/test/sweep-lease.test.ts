import { openDevice } from '@gpu/hip-native';
import { expect, it, vi } from 'vitest';
import { occupy } from '../src/hold/occupy.js';
import { sweep } from '../src/sweep/in-process.js';

vi.mock('../src/hold/occupy.js');

it('gives the holds of a sweep a lease that outlasts a run, also where leaseMs is undefined', async () => {
  await using device = await openDevice();
  await sweep(device, () => 1, { counts: [1], repeats: 1, timeoutMs: 600_000, leaseMs: undefined });
  expect(vi.mocked(occupy).mock.calls[0][1].leaseMs).toBeGreaterThan(600_000);
});
