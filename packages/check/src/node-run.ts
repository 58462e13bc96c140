/** The results of a run as they come in, and which GPU is to blame for a check that does not end. */
import { formatDuration, median } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import { deviceKind, isHealthy, type Result } from '@gpu/report';
import type { Check } from './check.js';
import { hasHung, LEAST_HANG_MS } from './hangs.js';
import {
  conclusionOf,
  driverResult,
  hung,
  INTERRUPTED,
  notRun,
  outOfTime,
  sharedBy,
  stoppedAfter,
  withProgress,
  type Conclusion,
} from './results.js';
import { runStep, type Outcome, type RunContext } from './run-step.js';
import { failThoseBelowSiblings, floorsAt } from './siblings.js';
import type { Step, Turn, TurnTaker } from './turns.js';

const DRIVER_HUNG = 'the driver has hung';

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

export class NodeRun implements TurnTaker {
  readonly #runs: Map<DeviceInfo, DeviceRun>;
  readonly #aboutNode: Result[] = [];
  /** The checks that were stopped, with their last progress. Their siblings' times decide whether they had hung. */
  readonly #stopped = new Map<Result, string | undefined>();
  readonly #announced = new Set<Result>();
  readonly #repeats = new Set<Step>();
  #driverFailed = false;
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

  /** Whether a check was stopped to leave the others their time, and cannot be said to have hung. */
  get cutShort(): boolean {
    return this.#stopped.size > 0;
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
    const siblingsMs = this.#siblingsMs(step.check, step.devices[0]!);
    if (hasHung(step.check, elapsedMs, siblingsMs, this.context.options)) return true;
    // With half of the time gone, the next GPU could not finish too. This one may have hung, with no sibling to show it.
    return (
      step.alone &&
      elapsedMs > Math.max(LEAST_HANG_MS, (this.deadlineAt - startedAt) / 2) &&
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
    if (this.#driverHung) return notRun(DRIVER_HUNG);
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
    const first = this.#runs.get(devices[0]!)!;
    const unfinished = `this GPU did not finish ${check.id}`;
    if (outcome.ending === 'judged') {
      for (const [at, info] of devices.entries())
        this.#record(check, info, outcome.conclusions[at]!, durationMs);
    } else if (outcome.ending === 'no-driver') {
      const result = driverResult(outcome.error);
      if (!this.#driverFailed) this.#aboutNode.push(outcome.hung ? { ...result, action: 'reboot' } : result);
      this.#driverFailed = true;
      // After any other failure, the GPUs that still have a process can go on.
      this.#driverHung ||= outcome.hung;
      first.givenUp = outcome.hung ? DRIVER_HUNG : 'the driver did not start again';
      record(notRun(first.givenUp));
    } else if (outcome.ending === 'stopped') {
      const mayHaveHung = check.scope !== 'node' && durationMs >= LEAST_HANG_MS;
      const why = mayHaveHung ? stoppedAfter(durationMs, this.#whyStopped()) : this.#whyStopped();
      const [result] = record(withProgress(why, lastProgress));
      if (!mayHaveHung) return;
      this.#stopped.set(result!, lastProgress);
      first.givenUp = unfinished;
    } else if (devices.length > 1 && outcome.conclusion.status === 'error') {
      const shared = withProgress(sharedBy(devices.length, outcome.conclusion), lastProgress);
      this.#aboutNode.push({ id: check.id, device: null, ...shared, durationMs });
      record({ ...shared, status: 'inconclusive', action: undefined });
    } else {
      record(withProgress(outcome.conclusion, lastProgress));
      if (outcome.ending === 'crashed') first.keptOut = `${check.id} crashed on this GPU`;
      // A lone GPU keeps no other waiting, so it gets a second chance, in case it was the check that hung.
      if (outcome.ending === 'hung' && (++first.hangs > 1 || this.#runs.size > 1)) first.givenUp = unfinished;
    }
  }

  #resultsOf(check: Check): Result[] {
    return [...this.#runs.values()].flatMap(({ results }) => results.get(check) ?? []);
  }

  /** How long the like GPUs that passed the check needed for it. */
  #siblingsMs(check: Check, info: DeviceInfo): number[] {
    return [...this.#runs].flatMap(([other, { results }]) => {
      const { status, durationMs } = results.get(check) ?? {};
      return isHealthy(status) && deviceKind(other) === deviceKind(info) ? durationMs! : [];
    });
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
    const siblingsMs = this.#siblingsMs(check, info);
    if (!hasHung(check, result.durationMs!, siblingsMs, this.context.options)) return;
    const summary = `timed out after ${formatDuration(result.durationMs!)}, where like GPUs took ${formatDuration(median(siblingsMs))}`;
    Object.assign(result, withProgress(hung(summary), this.#stopped.get(result)));
    this.#stopped.delete(result);
  }
}
