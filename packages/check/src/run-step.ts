/** One step in its card's process, and how it ended. */
import { formatDuration, GpuError, MAX_TIMEOUT_MS, WorkerError } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import { cardOf, type CardWorkers } from './card-workers.js';
import type { Check, CheckSetting } from './check.js';
import { DEFAULT_TIMEOUT_MS, whyNoDevices } from './discover.js';
import type { RunOptions } from './options.js';
import type { ResultCheck } from './result-check.js';
import { crashed, hung, leavesProcessSound, threw, type Conclusion } from './results.js';
import type { Turn } from './turns.js';

/** What all the steps of a run share. */
export interface RunContext {
  readonly options: RunOptions;
  readonly workers: CardWorkers;
  readonly checkResult: ResultCheck;
  readonly visibleCount: number;
}

export type Outcome = { readonly lastProgress?: string } & (
  | { readonly ending: 'judged'; readonly conclusions: Conclusion[] }
  | { readonly ending: 'threw' | 'crashed' | 'hung'; readonly conclusion: Conclusion }
  | { readonly ending: 'stopped' }
  /** The driver did not start in a new process, so the check never touched its GPU. */
  | { readonly ending: 'no-driver'; readonly error: GpuError; readonly hung: boolean }
);

function settingOf(check: Check, run: RunOptions): Omit<CheckSetting, 'info'> {
  const { timeoutMs = check.timeoutMs ?? DEFAULT_TIMEOUT_MS, scale = 1, options = {} } = run;
  if (check.durationMs === undefined) return { options, scale, timeoutMs };
  const durationMs = Number(options.durationMs ?? check.durationMs);
  return {
    options: { ...options, durationMs },
    scale,
    timeoutMs: Math.min(timeoutMs + durationMs, MAX_TIMEOUT_MS),
  };
}

async function call(turn: Turn, devices: readonly DeviceInfo[], context: RunContext): Promise<Outcome> {
  const { options, workers, checkResult, visibleCount } = context;
  const { check } = turn.step;
  const { id, module } = check;
  const { signal } = turn.stop;
  const [first] = devices as [DeviceInfo];
  const card = cardOf(first);
  const setting = settingOf(check, options);
  const { timeoutMs } = setting;
  const startMs = Math.max(options.timeoutMs ?? 0, DEFAULT_TIMEOUT_MS);
  let lastProgress: string | undefined;
  const onProgress = (message: string): void => {
    lastProgress = message;
    options.onEvent?.({ type: 'progress', id, device: first.index, message });
  };
  const sound = (conclusion: Conclusion): Conclusion => {
    try {
      checkResult({ id, device: null, ...conclusion });
      return conclusion;
    } catch (error) {
      return threw(error);
    }
  };

  const started = workers.find(card, check.scope === 'node' || check.level === 'passive');
  const worker = started ?? workers.start(card);
  try {
    // To a check of the whole node, the other cards' processes would be someone else's work.
    if (check.scope === 'node') await workers.end((other) => other !== card);
    if (!started)
      await worker.call('listDevices', [{ backend: first.backend }], { timeoutMs: startMs, signal });
    turn.measuringSince = performance.now();
    const settings = devices.map((info) => ({ ...setting, info }));
    const limits = { timeoutMs, signal, onProgress };
    const conclusions = await worker.call(
      'run',
      [id, module, settings, visibleCount, process.argv[1]],
      limits,
    );
    return { ending: 'judged', conclusions: conclusions.map(sound) };
  } catch (error) {
    // A check may have workers of its own, and throw their errors.
    const lost = error instanceof WorkerError && !worker.alive ? error : undefined;
    if (lost?.code === 'aborted') return { ending: 'stopped', lastProgress };
    if (turn.measuringSince === undefined)
      return { ending: 'no-driver', error: whyNoDevices(error, startMs), hung: lost?.code === 'timeout' };
    if (!lost) {
      const gaveUpWaiting = error instanceof GpuError && error.code === 'timeout';
      return { ending: gaveUpWaiting ? 'hung' : 'threw', conclusion: threw(error), lastProgress };
    }
    if (lost.crash) return { ending: 'crashed', conclusion: crashed(lost.crash), lastProgress };
    return { ending: 'hung', conclusion: hung(`timed out after ${formatDuration(timeoutMs)}`), lastProgress };
  }
}

/** Runs a turn's check on these of its devices, and says how long the check itself took. */
export async function runStep(
  turn: Turn,
  devices: readonly DeviceInfo[],
  context: RunContext,
): Promise<Outcome & { durationMs: number }> {
  const outcome = await call(turn, devices, context);
  const now = performance.now();
  const durationMs = Math.round(now - (turn.measuringSince ?? now));
  const sound = outcome.ending === 'judged' && outcome.conclusions.every(leavesProcessSound);
  if (!sound) await context.workers.end((card) => card === cardOf(devices[0]!));
  return { ...outcome, durationMs };
}
