/** Leads one running program through the holds of a sweep, round after round. */
import { setTimeout as sleep } from 'node:timers/promises';
import { getOrCreate, summarize } from '@gpu/core';
import type { Injection } from '@gpu/inject';
import { findCycle, wholeCycles, type Cycle } from '../kernels/cycle.js';
import type { LaunchListener } from '../kernels/record.js';
import {
  addLaunch,
  timeOfSameMix,
  totalMs,
  type KernelTimes,
  type MixTime,
  type TimedLaunch,
} from '../kernels/times.js';

/** The visits to one hold. */
export interface VisitedPoint {
  readonly times: MixTime[];
  /** The launches in its whole cycles, and the time that the program was left there. */
  launches: number;
  dwelledMs: number;
  dwellMs: number;
  /** The latest visits in a row that did not have the cycle's calls. */
  misses: number;
  /** The latest visits in a row at which the program stood still until the hold left. */
  stalls: number;
}

/** A stretch of the run in which the program repeated one cycle. */
export interface Phase {
  readonly cycle: Cycle;
  /** One for each hold, the baseline first. */
  readonly points: readonly VisitedPoint[];
  /** All that the program has launched since the cycle was found. */
  readonly since: KernelTimes;
}

export interface VisitOptions {
  readonly holds: number;
  /** The fewest visits to each hold. */
  readonly repeats: number;
  readonly warmupMs: number;
  readonly leaseMs: number;
  /** Fires when the program has ended. */
  readonly ended: AbortSignal;
  readonly onVisit: (hold: number, round: number) => void;
}

const FIRST_LOOK_MS = 500;
/** A cycle is sought in the later half of the launches, and at most this many are kept. */
const MOST_LAUNCHES = 1_000_000;
/** A visit starts anywhere in a cycle, so it needs two to be sure of a whole one, and more if they are slow. */
const DWELL = { cycles: 2.5, leastMs: 50 };
/** A program that repeats itself has stalled when it stands still for this long, so the lease is cut to that. */
const STALL = { dwells: 10, leastMs: 1500 };
/** The baseline may be this far from the cycle's first time, before the program counts as doing something else. */
const MOST_DRIFT = 0.1;
export const MOST_MISSES = 3;
/** One long kernel, such as that of a checkpoint, looks like a stall once. */
export const MOST_STALLS = 2;
/** CUPTI and the device's queue keep back fewer launches than this. */
const MOST_UNRECORDED = 5000;
const MOST_ROUNDS = 30;
const QUIET_ERROR = 0.005;

/** The standard error of some visits' time, as a share of it. */
export function errorOf(times: readonly MixTime[]): number {
  const { median, spread } = summarize(times.map((time) => time.totalMs));
  return spread / median / Math.sqrt(times.length);
}

const isOpen = ({ misses, stalls }: VisitedPoint): boolean => misses < MOST_MISSES && stalls < MOST_STALLS;

export class Visitor {
  readonly phases: Phase[] = [];
  /** It gave up, since launches went on and their records did not. */
  lostRecords = false;
  readonly #launches = new Map<number, TimedLaunch[]>();
  #injection!: Pick<Injection, 'visit' | 'state'>;
  /** Launches of visits before this one are no longer needed. */
  #firstKept = Infinity;

  constructor(private readonly options: VisitOptions) {}

  readonly onLaunch: LaunchListener = (launch) => {
    for (const { since } of this.phases) addLaunch(since, launch);
    if (launch.visit < this.#firstKept) return;
    const launches = getOrCreate(this.#launches, launch.visit, () => []);
    if (launches.push(launch) > MOST_LAUNCHES) launches.splice(0, MOST_LAUNCHES / 2);
  };

  /** Resolves when every point is measured well enough, or the program has ended. It leaves no unit held. */
  async run(injection: Pick<Injection, 'visit' | 'state'>): Promise<void> {
    this.#injection = injection;
    const { ended, warmupMs } = this.options;
    try {
      await this.#visit(0);
      await this.#pause(warmupMs);
      // What was taken for a cycle may have been a part of one, so each look is longer than the last.
      for (let lookMs = FIRST_LOOK_MS; !(await this.#measure(await this.#learn(lookMs))); lookMs *= 2);
    } catch (error) {
      if (!ended.aborted && !this.lostRecords) throw error;
    } finally {
      this.#firstKept = Infinity;
    }
  }

  #pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.options.ended });
  }

  async #visit(hold: number, leaseMs?: number): Promise<number> {
    const visit = await this.#injection.visit(hold, this.options.ended, leaseMs);
    if (visit === undefined) throw this.options.ended.reason;
    return visit;
  }

  /** Goes to the baseline, and forgets all launches so far. */
  async #startAfresh(): Promise<number> {
    this.#firstKept = Math.min(this.#firstKept, 1);
    const visit = (this.#firstKept = await this.#visit(0));
    for (const earlier of this.#launches.keys()) if (earlier < visit) this.#launches.delete(earlier);
    return visit;
  }

  /** Stays at the baseline until the launches repeat, which leaves out the program's own warm-up. */
  async #learn(lookMs: number): Promise<Phase> {
    const visit = await this.#startAfresh();
    const start = performance.now();
    for (await this.#pause(2 * lookMs); ; await this.#pause((performance.now() - start) / 8)) {
      const { launchCalls, callsAnswered, displaced } = this.#injection.state();
      this.lostRecords = displaced > 0 || launchCalls - callsAnswered > MOST_UNRECORDED;
      if (this.lostRecords) throw new Error('No records come.');
      const launches = this.#launches.get(visit) ?? [];
      const later = launches.slice(launches.length >> 1);
      const cycle =
        later.length > 0 && later.at(-1)!.startMs - later[0]!.startMs >= lookMs / 2 && findCycle(later);
      if (!cycle) continue;
      const dwellMs = Math.max(DWELL.leastMs, DWELL.cycles * cycle.wallMs);
      const point = (): VisitedPoint => ({
        times: [],
        launches: 0,
        dwelledMs: 0,
        dwellMs,
        misses: 0,
        stalls: 0,
      });
      this.phases.push({
        cycle,
        since: new Map(),
        points: Array.from({ length: this.options.holds }, point),
      });
      return this.phases.at(-1)!;
    }
  }

  /** Visits some holds in turn, and gives the launches of each. */
  async #round({ points }: Phase, holds: readonly number[], round: number): Promise<TimedLaunch[][]> {
    await this.#startAfresh();
    const visits: number[] = [];
    let { cutShort } = this.#injection.state();
    // The last visit ends when another begins.
    for (const [turn, hold] of [...holds, 0].entries()) {
      const stallMs = Math.max(STALL.leastMs, STALL.dwells * points[hold]!.dwellMs);
      visits.push(await this.#visit(hold, hold > 0 ? Math.min(this.options.leaseMs, stallMs) : undefined));
      const before = cutShort;
      ({ cutShort } = this.#injection.state());
      const left = turn > 0 ? points[holds[turn - 1]!] : undefined;
      if (left) left.stalls = cutShort > before ? left.stalls + 1 : 0;
      if (turn === holds.length) break;
      this.options.onVisit(hold, round);
      await this.#pause(points[hold]!.dwellMs);
    }
    return holds.map((_, turn) => this.#launches.get(visits[turn]!) ?? []);
  }

  /** Says whether it got to the end, and not to a change in what the program does. */
  async #measure(phase: Phase): Promise<boolean> {
    const { cycle, points } = phase;
    const { repeats } = this.options;
    const isDone = (point: VisitedPoint): boolean =>
      !isOpen(point) || (point.times.length >= repeats && errorOf(point.times) <= QUIET_ERROR);

    for (let round = 0, steadyRounds = 0, wasSteady = true; !points.every(isDone); round++) {
      if (steadyRounds >= Math.max(MOST_ROUNDS, repeats)) break;
      const open = [...points.keys()].filter((hold) => hold > 0 && isOpen(points[hold]!));
      // Going back and forth spreads a drift evenly over the points.
      const holds = [...(round % 2 === 0 ? open : open.toReversed()), 0];
      const visits = (await this.#round(phase, holds, round)).map((launches, turn) => {
        const cycles = wholeCycles(launches, cycle);
        return { point: points[holds[turn]!]!, cycles, time: cycles && timeOfSameMix(cycle.mix, cycles) };
      });
      // A round counts only between two baselines that are as the cycle was.
      const baseline = visits.at(-1)!;
      const isSteady = Math.abs((baseline.time?.totalMs ?? 0) / totalMs(cycle.mix) - 1) <= MOST_DRIFT;
      if (!isSteady && !wasSteady) return false;
      const counts = isSteady && wasSteady;
      wasSteady = isSteady;
      steadyRounds += Number(counts);
      for (const { point, cycles, time } of visits) {
        if (point.stalls > 0) continue;
        if (counts) point.misses = time ? 0 : point.misses + 1;
        if (counts && time) {
          point.times.push(time);
          point.dwelledMs += point.dwellMs;
          for (const { calls } of cycles!.values()) point.launches += calls;
        }
        if (!cycles) point.dwellMs *= 2;
      }
    }
    return true;
  }
}
