import type { CheckContext } from '@gpu/check';
import { otherWork, timeSlicing } from '../other-work.js';
import { lagsIn } from './lags.js';
import { UnitRunner, type Run } from './runner.js';
import { kindsOfWork, type Work } from './work.js';
import { mistakesIn } from './wrong-bits.js';

const RUN_MS = 1;
const TIMED_RUNS = 3;
const REPEATS_ON_A_SUSPECT = 4;

/** The runs of one kind of work. Those that are `timed` all have the same length. */
export interface WorkRuns {
  work: string;
  short: Run[];
  timed: Run[];
}

export interface UnitsData {
  groups: number[][];
  works: WorkRuns[];
  /** Why the times cannot be trusted. */
  disturbance?: string | undefined;
}

async function runWork(runner: UnitRunner, work: Work, ms: number): Promise<WorkRuns> {
  const short = [await runner.runExact(work, 0), ...(await runner.lengthen(work, ms))];
  const timed = short.splice(-1);
  const { rounds } = timed[0]!;
  const addTimed = async (): Promise<number> =>
    timed.push(await runner.run(work, rounds + timed.length, rounds));
  while (timed.length < TIMED_RUNS) await addTimed();

  const [mistake] = mistakesIn([...short, ...timed]);
  for (let repeat = 0; repeat < REPEATS_ON_A_SUSPECT; repeat++) {
    // The same data again shows whether a unit is always wrong on it.
    if (mistake)
      short.push({ ...mistake.run, ...(await runner.run(work, mistake.run.seed, mistake.run.rounds)) });
    if (lagsIn(timed).slow.length > 0) await addTimed();
  }
  return { work: work.name, short, timed };
}

export async function measureUnits({
  device,
  scale,
}: Pick<CheckContext, 'device' | 'scale'>): Promise<UnitsData> {
  using runner = await UnitRunner.open(device);
  const works: WorkRuns[] = [];
  for (const work of await kindsOfWork(device)) works.push(await runWork(runner, work, RUN_MS * scale));
  // A process that only has the GPU open cannot make its units look alike, but it is a reason not to blame one.
  const anySlow = works.some(({ timed }) => lagsIn(timed).slow.length > 0);
  return {
    groups: runner.topology.groups,
    works,
    disturbance: await (anySlow ? otherWork : timeSlicing)(device),
  };
}
