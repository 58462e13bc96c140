/** The results of a run as they come in, and which GPU is to blame for a check that does not end. */
import { formatDuration, median } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import { deviceKind, isHealthy, type Result } from '@gpu/report';
import type { Check } from './check.js';
import {
  conclusionOf,
  driverResult,
  hung,
  INTERRUPTED,
  notRun,
  outOfTime,
  sharedBy,
  type Conclusion,
} from './results.js';
import { runStep, type Outcome, type RunContext } from './run-step.js';
import { failThoseBelowSiblings, floorsAt } from './siblings.js';
import type { Step, Turn, TurnTaker } from './turns.js';

/** A check has hung when it has taken this many times as long as on the median like GPU, and at least `#patienceMs`. */
const HUNG_FACTOR = 10;
const USUAL_PATIENCE_MS = 15_000;
/** However short the deadline, nothing that has run for less than this is said to have hung. */
export const LEAST_PATIENCE_MS = 5000;

/** What has happened to one device so far. */
interface DeviceRun {
  readonly results: Map<Check, Result>;
  hangs: number;
  /** Why it gets no more checks. */
  givenUp?: string;
  /** Why it is kept out of the checks of the whole node, which it might end for all the others. */
  keptOut?: string;
  /** It was inconclusive even with the node to itself, so its siblings' checks are not what disturbs it. */
  disturbedAlone?: boolean;
}

/** This is all that is left of a long check, and it may tell of a fault that the check had already found. */
function withProgress(conclusion: Conclusion, lastProgress: string | undefined): Conclusion {
  if (!lastProgress) return conclusion;
  return { ...conclusion, seen: `${conclusion.seen}\nits last progress: ${lastProgress}` };
}

export class NodeRun implements TurnTaker {
  readonly #runs: Map<DeviceInfo, DeviceRun>;
  readonly #aboutNode: Result[] = [];
  /** The checks that were stopped, with their last progress. Their siblings' times decide whether they had hung. */
  readonly #stopped = new Map<Result, string | undefined>();
  readonly #announced = new Set<Result>();
  readonly #repeats = new Set<Step>();
  #driverHung = false;

  /** @param deadlineAt - By `performance.now()`. */
  constructor(
    private readonly context: RunContext,
    devices: readonly DeviceInfo[],
    private readonly deadlineAt: number,
  ) {
    this.#runs = new Map(devices.map((info) => [info, { results: new Map(), hangs: 0 }]));
  }

  /** Each device's own results, and then those of each check of the whole node. */
  results(): Result[] {
    const all = [...this.#runs.values()].flatMap(({ results }) => [...results]);
    const ofNode = new Set(all.map(([check]) => check).filter(({ scope }) => scope === 'node'));
    return [
      ...this.#aboutNode,
      ...all.filter(([check]) => !ofNode.has(check)).map(([, result]) => result),
      ...[...ofNode].flatMap((check) => this.#resultsOf(check)),
    ];
  }

  async perform(turn: Turn): Promise<Step | undefined> {
    const { check, devices } = turn.step;
    const isRepeat = this.#repeats.has(turn.step);
    for (const info of devices) {
      if (!isRepeat) this.context.options.onEvent?.({ type: 'start', id: check.id, device: info.index });
      const excuse = this.#excuse(turn, info);
      if (excuse) this.#record(check, info, excuse, 0);
    }
    const taking = devices.filter((info) => !this.#runs.get(info)!.results.has(check));
    if (taking.length > 0) {
      const outcome = await runStep(turn, taking, this.context);
      const run = this.#runs.get(taking[0]!)!;
      if (outcome.ending === 'judged' && outcome.conclusions[0]!.status === 'inconclusive') {
        // The other GPUs' checks may have kept this one from a core, so it gets another try with the node to itself.
        if (turn.hadCompany && !run.disturbedAlone) return this.#repeatAlone(turn.step);
        run.disturbedAlone ||= isRepeat;
      }
      this.#conclude(check, taking, outcome);
    }
    this.#announce(check);
    return undefined;
  }

  overstays({ step, startedAt, measuringSince }: Turn, waiting: readonly Step[]): boolean {
    if (measuringSince === undefined) return false;
    const elapsedMs = Math.floor(performance.now() - measuringSince);
    if (this.#outrunBy(step.check, step.devices[0]!, elapsedMs) !== undefined) return true;
    // With half of the time gone, the next GPU could not finish too. This one may have hung, with no sibling to show it.
    return (
      step.alone &&
      elapsedMs > Math.max(LEAST_PATIENCE_MS, (this.deadlineAt - startedAt) / 2) &&
      waiting.some(({ check, devices }) => check === step.check && !this.#runs.get(devices[0]!)!.givenUp)
    );
  }

  #repeatAlone(step: Step): Step {
    const repeat = { ...step, alone: true };
    this.#repeats.add(repeat);
    return repeat;
  }

  #excuse({ step, stop }: Turn, info: DeviceInfo): Conclusion | undefined {
    const { givenUp, keptOut } = this.#runs.get(info)!;
    const reason = givenUp ?? (step.devices.length > 1 ? keptOut : undefined);
    if (reason) return notRun(reason);
    if (this.#driverHung) return notRun('the driver has hung');
    return stop.signal.aborted ? this.#whyStopped() : undefined;
  }

  #whyStopped(): Conclusion {
    const { signal, deadlineMs } = this.context.options;
    return signal?.aborted || deadlineMs === undefined ? conclusionOf(INTERRUPTED) : outOfTime(deadlineMs);
  }

  #record(check: Check, info: DeviceInfo, conclusion: Conclusion, durationMs: number): Result {
    const result = { id: check.id, device: info.index, ...conclusion, durationMs };
    this.#runs.get(info)!.results.set(check, result);
    return result;
  }

  #conclude(check: Check, devices: DeviceInfo[], outcome: Outcome & { durationMs: number }): void {
    const { durationMs, lastProgress } = outcome;
    const record = (conclusion: Conclusion): Result[] =>
      devices.map((info) => this.#record(check, info, conclusion, durationMs));
    if (outcome.ending === 'judged') {
      for (const [at, info] of devices.entries())
        this.#record(check, info, outcome.conclusions[at]!, durationMs);
    } else if (outcome.ending === 'no-driver') {
      if (!this.#driverHung) this.#aboutNode.push({ ...driverResult(outcome.error), action: 'reboot' });
      this.#driverHung = true;
      record(notRun('the driver has hung'));
    } else if (outcome.ending === 'stopped') {
      const [result] = record(withProgress(this.#whyStopped(), lastProgress));
      if (check.scope === 'node' || durationMs < LEAST_PATIENCE_MS) return;
      this.#stopped.set(result!, lastProgress);
      this.#runs.get(devices[0]!)!.givenUp = `this GPU did not finish ${check.id}`;
    } else if (devices.length > 1 && outcome.conclusion.status === 'error') {
      const shared = withProgress(sharedBy(devices.length, outcome.conclusion), lastProgress);
      this.#aboutNode.push({ id: check.id, device: null, ...shared, durationMs });
      record({ ...shared, status: 'inconclusive', action: undefined });
    } else {
      record(withProgress(outcome.conclusion, lastProgress));
      const run = this.#runs.get(devices[0]!)!;
      if (outcome.ending === 'crashed') run.keptOut = `${check.id} crashed on this GPU`;
      // A lone GPU keeps no other waiting, so it gets a second chance, in case it was the check that hung.
      if (outcome.ending === 'hung' && (++run.hangs > 1 || this.#runs.size > 1)) {
        run.givenUp = `this GPU did not finish ${check.id}`;
      }
    }
  }

  #resultsOf(check: Check): Result[] {
    return [...this.#runs.values()].flatMap(({ results }) => results.get(check) ?? []);
  }

  /** Only a deadline shortens a time that the caller or the check has set, or that of a check that runs alone. */
  #patienceMs({ sideBySide, timeoutMs }: Check): number {
    const { options } = this.context;
    const usualMs =
      sideBySide && (options.timeoutMs ?? timeoutMs) === undefined ? USUAL_PATIENCE_MS : Infinity;
    return Math.min(usualMs, Math.max(LEAST_PATIENCE_MS, (options.deadlineMs ?? Infinity) / 4));
  }

  /** If the check has hung on this device: the time that like GPUs needed for it. */
  #outrunBy(check: Check, info: DeviceInfo, elapsedMs: number): number | undefined {
    if (elapsedMs < this.#patienceMs(check)) return undefined;
    const times = [...this.#runs].flatMap(([other, { results }]) => {
      const { status, durationMs } = results.get(check) ?? {};
      return isHealthy(status) && deviceKind(other) === deviceKind(info) ? durationMs! : [];
    });
    return times.length > 0 && elapsedMs >= HUNG_FACTOR * median(times) ? median(times) : undefined;
  }

  /** A result that its siblings can overturn is announced only when they have all run. */
  #announce(check: Check): void {
    const results = this.#resultsOf(check);
    const complete = results.length === this.#runs.size;
    for (const [info, run] of this.#runs) this.#blameIfHung(check, info, run.results.get(check));
    if (complete && check.siblingFloors) {
      const { tolerance } = this.context.options;
      const floors =
        tolerance === undefined ? check.siblingFloors : floorsAt(tolerance, check.siblingFloors, results);
      failThoseBelowSiblings(results, [...this.#runs.keys()], floors);
    }
    for (const result of [...this.#aboutNode, ...results]) {
      if (this.#announced.has(result) || (!complete && (check.siblingFloors || this.#stopped.has(result))))
        continue;
      this.#announced.add(result);
      this.context.options.onEvent?.({ type: 'result', result });
    }
  }

  #blameIfHung(check: Check, info: DeviceInfo, result: Result | undefined): void {
    if (!result || !this.#stopped.has(result)) return;
    const usualMs = this.#outrunBy(check, info, result.durationMs!);
    if (usualMs === undefined) return;
    const summary = `timed out after ${formatDuration(result.durationMs!)}, where like GPUs took ${formatDuration(usualMs)}`;
    Object.assign(result, withProgress(hung(summary), this.#stopped.get(result)));
    this.#stopped.delete(result);
  }
}
