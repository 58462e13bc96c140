import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { formatDuration, GpuError, within } from '@gpu/core';
import { invalid, requireObject, requireTimeout } from './validate.js';

/** Every wait takes these. Giving up on a wait does not stop the device's work. */
export interface WaitOptions {
  /** Gives up with a `timeout` error after this long. The default is ten minutes. */
  readonly timeoutMs?: number;
  /** Gives up with an `aborted` error when this fires. */
  readonly signal?: AbortSignal;
}

const DEFAULT_TIMEOUT_MS = 600_000;
/** Short work ends sooner than a turn of the event loop would, so a wait first looks for this long. */
export const SPIN_MS = 0.03;
/** Timers have a grain of a millisecond, so until then a wait looks once in each turn of the event loop. */
const EAGER_MS = 2;
/** From here on a millisecond is under 1% of the wait. A wait for a GPU's work is eager until then. */
export const PRECISE_MS = 100;
let lastTurn = 0;

function aborted(what: string, signal: AbortSignal): GpuError {
  return new GpuError('aborted', `The wait for ${what} was aborted.`, { cause: signal.reason });
}

function timedOut(what: string, timeoutMs: number): GpuError {
  return new GpuError('timeout', `Gave up waiting for ${what} after ${formatDuration(timeoutMs)}.`, {
    remedy: 'If the work is only slow, allow it more time.',
  });
}

/** Checks the options, and refuses to start what is already aborted. */
export function waitLimits(what: string, options: WaitOptions): { timeoutMs: number; signal?: AbortSignal } {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, signal } = requireObject('options', options);
  requireTimeout('timeoutMs', timeoutMs, 0);
  if (signal !== undefined && !(signal instanceof AbortSignal))
    throw invalid('signal', 'an AbortSignal', signal);
  if (signal?.aborted) throw aborted(what, signal);
  return { timeoutMs, signal };
}

/** A promise is truthy, and so would end the wait at once. */
function holds(condition: () => boolean): boolean {
  const answer: unknown = condition();
  if (answer instanceof Promise) throw invalid("the condition's result", 'true or false', answer);
  return Boolean(answer);
}

/** Whether the event loop has gone so long without a turn that a wait must give it one, however soon it could end. */
export function turnIsDue(): boolean {
  return performance.now() - lastTurn > EAGER_MS;
}

/** As {@link waitUntil}, looking in every turn of the event loop for the first `eagerMs`. */
export async function poll(
  what: string,
  condition: () => boolean,
  options: WaitOptions,
  eagerMs = EAGER_MS,
): Promise<void> {
  const { timeoutMs, signal } = waitLimits(what, options);
  const start = performance.now();
  // A loop of waits that each end at once would otherwise starve timers and I/O.
  if (turnIsDue()) {
    await nextTurn();
    lastTurn = performance.now();
  }
  while (!condition()) {
    const waitedMs = performance.now() - start;
    if (signal?.aborted) throw aborted(what, signal);
    if (waitedMs >= timeoutMs) throw timedOut(what, timeoutMs);
    if (waitedMs < SPIN_MS) continue;
    await (waitedMs < eagerMs ? nextTurn() : sleep(Math.min(10, Math.max(1, Math.floor(waitedMs / 100)))));
    lastTurn = performance.now();
  }
}

/**
 * Resolves once `condition` holds, such as a flag that a kernel sets in mapped memory. It polls, and so holds
 * no thread that could hang: at first in every turn of the event loop, later every 1 to 10 ms.
 *
 * @param what - Names the thing awaited in an error: "Gave up waiting for ...".
 */
export async function waitUntil(
  what: string,
  condition: () => boolean,
  options: WaitOptions = {},
): Promise<void> {
  if (typeof condition !== 'function') throw invalid('condition', 'a function', condition);
  await poll(what, () => holds(condition), options);
}

/** Starts work that cannot be polled and waits for it. If the wait is given up, `late` gets its result. */
export async function bounded<T>(
  what: string,
  options: WaitOptions,
  start: () => Promise<T>,
  late?: (result: T) => void,
): Promise<T> {
  const { timeoutMs, signal } = waitLimits(what, options);
  const work = start();
  const done = await within(
    work.then((result) => ({ result })),
    timeoutMs,
    signal,
  );
  if (done) return done.result;
  work.then(late).catch(() => {});
  throw signal?.aborted ? aborted(what, signal) : timedOut(what, timeoutMs);
}
