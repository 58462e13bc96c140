// A sweep in one run, beside the same sweep with a process for each point and repeat. It needs an NVIDIA GPU and
// PyTorch: tsx packages/cotenant/bench/one-run.ts [transformer] [resnet]
import { fileURLToPath } from 'node:url';
import { formatDuration, formatNumber, formatPercent } from '@gpu/core';
import { sweepCommand, type CommandSweepOptions } from '@gpu/cotenant';
import { renderTable, type Sweep } from '@gpu/report';

const TARGET = { difference: 0.03, shareOfTime: 0.1 };
/** The many runs get few steps, which makes them as quick as they can be. The one run is ended by the sweep. */
const STEPS = { manyRuns: 30, oneRun: 1_000_000 };
const script = fileURLToPath(new URL('programs/steps.py', import.meta.url));

async function timed(
  model: string,
  steps: number,
  mode: Partial<CommandSweepOptions>,
): Promise<[Sweep, number]> {
  // With more units held and spread, no GPC has room for ResNet's clusters of 16, and it stalls.
  const options = {
    counts: [0, 2, 4, 8, 12],
    placements: ['packed', 'spread'],
    leaseMs: 10_000,
    timeoutMs: 45_000,
  } as const;
  const start = performance.now();
  const sweep = await sweepCommand(['python3', script, model, String(steps)], {
    backend: 'cuda',
    ...options,
    ...mode,
  });
  return [sweep, performance.now() - start];
}

/** Each point's name and slowdown, which is not a number where the sweep has none. */
function slowdownsOf({ plot }: Sweep): [string, number][] {
  const curves = plot?.series.filter(({ dashed }) => !dashed) ?? [];
  return curves.flatMap(({ name, points }) =>
    points.slice(1).map(({ x, y }): [string, number] => [`${x}, ${name}`, y ?? NaN]),
  );
}

for (const model of process.argv.length > 2 ? process.argv.slice(2) : ['transformer', 'resnet']) {
  const [many, manyMs] = await timed(model, STEPS.manyRuns, { byKernel: true });
  const [one, oneMs] = await timed(model, STEPS.oneRun, { oneRun: true });
  const inOneRun = new Map(slowdownsOf(one));
  const points = slowdownsOf(many).map(([point, expected]) => {
    const seen = inOneRun.get(point) ?? NaN;
    return { point, expected, seen, difference: Math.abs(seen / expected - 1) };
  });
  const worst = points.length === 8 ? Math.max(...points.map(({ difference }) => difference)) : NaN;
  const met = worst <= TARGET.difference && oneMs <= TARGET.shareOfTime * manyMs;
  if (!met) process.exitCode = 1;

  const rows = points.map(({ point, expected, seen, difference }) => [
    point,
    formatNumber(expected, 4),
    formatNumber(seen, 4),
    formatPercent(difference, 1),
  ]);
  console.log(
    renderTable({ columns: [`${model}: units held`, 'A process for each', 'One run', 'Difference'], rows }),
  );
  console.log(
    `Largest difference: ${formatPercent(worst, 1)}; the target is ${formatPercent(TARGET.difference)}.`,
  );
  console.log(
    `Time: ${formatDuration(oneMs)} against ${formatDuration(manyMs)}, or ${formatPercent(oneMs / manyMs)}; ` +
      `the target is ${formatPercent(TARGET.shareOfTime)}. ${met ? 'Both are met.' : 'MISSED.'}`,
  );
  for (const { note } of [many, one].flatMap(({ series }) => series.flatMap((curve) => curve.points)))
    if (note && note !== 'cliff') console.log(note);
}
