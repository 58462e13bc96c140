import { runChecks } from '@gpu/check';
import { checks, runOversub } from '@gpu/hmm-oversub';
import { expect, it } from 'vitest';

it('passes the checks that need no managed memory', async () => {
  const only = ['oversub.preflight', 'oversub.zero-copy', 'oversub.staged'];
  const { results } = await runChecks(checks, { only });
  expect(results.map(({ status }) => status)).toEqual([expect.stringMatching(/pass|warn/), 'pass', 'pass']);
});

it.each([
  { strategy: 'staged', workers: 2 },
  { strategy: 'staged', readOnly: true, pattern: 'constant' },
  { strategy: 'zero-copy', access: 'strided', stride: '3KiB' },
  { strategy: 'zero-copy', access: 'random', readOnly: true },
] as const)('verifies %j', async (options) => {
  const run = await runOversub({ ...options, size: 1234 * 4096, budget: '2MiB', passes: 2 });
  expect(run.results[0]).toMatchObject({ status: 'pass', measurements: { badWords: { value: 0 } } });
  expect(run.observed.verified).toEqual({ deviceBytes: 1234 * 4096, hostBytes: 1234 * 4096 });
  expect(run.throughput.samples).toHaveLength(2);
});
