import { randomInt } from 'node:crypto';
import { availableHostMemory } from '../plan/host-memory.js';
import type { Plan } from '../plan/plan.js';
import { GiB } from '../sizes.js';
import type { Damage, PassRecord } from '../worker/worker.js';
import type { Pattern } from '../workload.js';
import type { Failure, Phase } from './failure.js';
import type { Team } from './team.js';

/** One fill, the passes over it, and its verification. */
export interface Round {
  readonly pattern: Pattern;
  readonly passes: number;
}

/** What a run measured. It is filled in as the run goes, so a run that ends early keeps what it has. */
export interface Observations {
  phase: Phase;
  /** Of each pass of the first round, from the first worker's start to the last one's end. */
  readonly passMs: number[];
  allocateMs?: number;
  verifyMs?: number;
  /** At the barrier, where every worker holds its share and has finished its passes. */
  peak?: {
    /** Of device memory, before the workers allocated. */
    readonly freeBeforeBytes: number;
    /** How much less was free at the barrier. */
    readonly takenBytes: number;
    /** How much less host memory was available than when the plan was made. Other programs count too. */
    readonly hostBytes: number;
  };
  /** Compared by the device, and apart from that by the host, in the last round. */
  verified?: { readonly deviceBytes: number; readonly hostBytes: number };
  readonly damage: (Damage & { readonly worker: number; readonly pattern: Pattern })[];
  failure?: Failure;
}

/** Pinning takes up to a second for each GiB, and neither it nor the host's fill reports progress. */
const silentMsPerGiB = 4000;

export function noObservations(): Observations {
  return { phase: 'starting', passMs: [], damage: [] };
}

function durationOf(records: readonly PassRecord[]): number {
  if (records.length === 1) return records[0]!.deviceMs;
  return Math.max(...records.map(({ endMs }) => endMs)) - Math.min(...records.map(({ startMs }) => startMs));
}

/** Takes the workers through a plan in step: none begins a step before all have finished the one before. */
export async function conduct(
  team: Team,
  plan: Plan,
  rounds: readonly Round[],
  seen: Observations,
  onStep: (pass?: number) => void = () => {},
): Promise<void> {
  const { workers, strategy, budgetBytes } = plan.workload;
  const all = <T>(step: (worker: number) => Promise<T>): Promise<T[]> =>
    Promise.all(Array.from({ length: workers }, (_, worker) => step(worker)));
  const enter = (phase: Phase, pass?: number): number => {
    seen.phase = phase;
    onStep(pass);
    return performance.now();
  };
  const freeBytes = (): Promise<number[]> => all((worker) => team.ask(worker, 'freeBytes', []));
  const silentMs = Math.round((plan.hostBytes / GiB) * silentMsPerGiB);

  const allocating = enter('allocating');
  if (strategy === 'managed' && budgetBytes !== undefined) await team.ask(0, 'leaveFree', [budgetBytes]);
  const before = await freeBytes();
  await all((worker) => team.ask(worker, 'allocate', [plan.layout], silentMs));
  seen.allocateMs = performance.now() - allocating;

  for (const round of rounds) {
    const { pattern, passes } = round;
    const note = (results: readonly { damage?: Damage }[]): void =>
      results.forEach(({ damage }, worker) => damage && seen.damage.push({ worker, pattern, ...damage }));
    // Memory that an earlier run left behind must not look right.
    const seed = randomInt(2 ** 32);
    enter('filling');
    await all((worker) => team.ask(worker, 'fill', [pattern, (seed + worker * 0x3c6ef35f) >>> 0], silentMs));
    for (let pass = 0; pass < passes; pass++) {
      enter('running passes', pass);
      const records = await all((worker) => team.ask(worker, 'pass', []));
      if (round === rounds[0]) seen.passMs.push(durationOf(records));
      note(records);
      if (seen.damage.length > 0) return;
    }

    const taken = (await freeBytes()).map((free, worker) => Math.max(0, before[worker]! - free));
    const freeBeforeBytes = Math.min(...before);
    // Each process has an emulated device of its own.
    const takenBytes = plan.survey.info.emulated
      ? Math.min(
          freeBeforeBytes,
          taken.reduce((sum, bytes) => sum + bytes),
        )
      : Math.max(...taken);
    const hostTaken = Math.max(0, plan.survey.host.bytes - availableHostMemory().bytes);
    seen.peak ??= { freeBeforeBytes, takenBytes, hostBytes: hostTaken };

    const verifying = enter('verifying');
    const results = await all((worker) => team.ask(worker, 'verify', []));
    seen.verifyMs = performance.now() - verifying;
    const hostBytes = results.reduce((sum, { hostWords }) => sum + 4 * hostWords, 0);
    seen.verified = { deviceBytes: plan.totalBytes, hostBytes };
    note(results);
    if (seen.damage.length > 0) return;
  }
}
