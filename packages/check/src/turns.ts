/** Which checks may run at the same time. */
import { availableParallelism } from 'node:os';
import { within } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import { cardOf } from './card-workers.js';
import type { Check } from './check.js';
import { rankOf } from './select.js';

/** One call of a check: on one device, or for the scope `node` on all of them. */
export interface Step {
  readonly check: Check;
  readonly devices: readonly DeviceInfo[];
  /** Nothing else may run meanwhile. */
  readonly alone: boolean;
}

/** A step that is running. */
export interface Turn {
  readonly step: Step;
  readonly startedAt: number;
  readonly stop: AbortController;
  /** When the check itself began, which for a new process is once its driver had started. A stall moves it on. */
  measuringSince?: number;
  /** Whether another step has run beside it. */
  hadCompany: boolean;
}

/** A step that has run this long is waiting for its GPU or has hung, so its core may go to another. */
const CORE_LEASE_MS = 5000;
const REVIEW_MS = 200;
/** A review that is this late shows that the runner was suspended, or that the host is swamped. */
const STALL_MS = 1000;

/** Each device's own checks come first, so that what takes the whole node cannot disturb them. A burn comes last. */
export function stepsOf(checks: readonly Check[], devices: readonly DeviceInfo[]): Step[] {
  const own = checks.filter(({ scope }) => scope !== 'node');
  const together = checks.filter(({ scope }) => scope === 'node').sort((a, b) => rankOf(a) - rankOf(b));
  // Passive checks all share one process, so that they take little from a job that is running.
  const isAlone = ({ sideBySide, level }: Check, info: DeviceInfo): boolean =>
    level === 'passive' || !(typeof sideBySide === 'function' ? sideBySide(info) : sideBySide);
  return [
    ...own.flatMap((check) =>
      devices.map((info) => ({ check, devices: [info], alone: isAlone(check, info) })),
    ),
    ...together.map((check) => ({ check, devices, alone: true })),
  ];
}

/** The first waiting step that may start now. The steps of one card keep their order, and never overlap. */
function nextStep(waiting: readonly Step[], running: readonly Turn[]): Step | undefined {
  const busy = running.filter(({ startedAt }) => performance.now() - startedAt < CORE_LEASE_MS);
  if (busy.length >= availableParallelism() || running.some(({ step }) => step.alone)) return undefined;
  const taken = new Set(running.flatMap(({ step }) => step.devices.map(cardOf)));
  for (const step of waiting) {
    const cards = step.devices.map(cardOf);
    if (step.alone ? taken.size === 0 : !cards.some((card) => taken.has(card))) return step;
    for (const card of cards) taken.add(card);
  }
  return undefined;
}

/** The time in which the host could not run us says nothing about a GPU. */
function discountStall(turns: readonly Turn[], reviewedAt: number): void {
  const now = performance.now();
  const lateMs = now - reviewedAt - REVIEW_MS;
  if (lateMs < STALL_MS) return;
  for (const turn of turns) turn.measuringSince &&= Math.min(now, turn.measuringSince + lateMs);
}

/** What {@link takeTurns} calls. */
export interface TurnTaker {
  /** It may give a step to run before its card's others. */
  perform(turn: Turn): Promise<Step | undefined>;
  /** Whether a turn on one device should be stopped. It is asked several times a second. */
  overstays(turn: Turn, waiting: readonly Step[]): boolean;
}

/** Performs all the steps. Once `signal` has fired, each one's `stop` is aborted. */
export async function takeTurns(
  steps: readonly Step[],
  taker: TurnTaker,
  signal: AbortSignal,
): Promise<void> {
  const waiting = [...steps];
  const running = new Map<Turn, Promise<void>>();
  const perform = async (turn: Turn): Promise<void> => {
    const again = await taker.perform(turn);
    if (again) waiting.unshift(again);
    running.delete(turn);
  };
  while (waiting.length > 0 || running.size > 0) {
    const reviewedAt = performance.now();
    for (let step; (step = nextStep(waiting, [...running.keys()]));) {
      waiting.splice(waiting.indexOf(step), 1);
      for (const other of running.keys()) other.hadCompany = true;
      const stop = new AbortController();
      if (signal.aborted) stop.abort();
      const turn = { step, startedAt: performance.now(), stop, hadCompany: running.size > 0 };
      running.set(turn, perform(turn));
    }
    const watched = [...running.keys()].filter(({ step }) => step.check.scope !== 'node');
    const reviewMs = watched.length > 0 ? REVIEW_MS : undefined;
    await within(Promise.race(running.values()), reviewMs, signal.aborted ? undefined : signal);
    discountStall(watched, reviewedAt);
    for (const turn of running.keys()) {
      if (signal.aborted || (watched.includes(turn) && taker.overstays(turn, waiting))) turn.stop.abort();
    }
  }
}
