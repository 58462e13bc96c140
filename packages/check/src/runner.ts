import {
  InputError,
  invalid,
  MAX_TIMEOUT_MS,
  requireInteger,
  requireNumber,
  requireTimeout,
  WorkerError,
} from '@gpu/core';
import { noSuchDevice, type BackendOptions, type DeviceInfo } from '@gpu/hip-native';
import { isHealthy, type Report, type Result } from '@gpu/report';
import type { Check, CheckOptions, CheckSetting, Level } from './check.js';
import { DEFAULT_TIMEOUT_MS, discoverIn } from './discover.js';
import { migResults } from './modes.js';
import { deviceRecord, provenance } from './provenance.js';
import { prepareResultCheck, type ResultCheck } from './result-check.js';
import {
  conclusionOf,
  deviceCountResult,
  INTERRUPTED,
  sharedBy,
  threw,
  unanswered,
  type Conclusion,
} from './results.js';
import { rankOf, selectChecks, selectionRecord } from './select.js';
import { failThoseBelowSiblings } from './siblings.js';
import { startWorker, WORKER_MARK, type CheckWorker } from './start-worker.js';

/** What happens during a run. */
export type RunEvent =
  | { readonly type: 'devices'; readonly devices: readonly DeviceInfo[]; readonly total: number }
  | { readonly type: 'start'; readonly id: string; readonly device: number }
  | { readonly type: 'progress'; readonly id: string; readonly device: number; readonly message: string }
  | { readonly type: 'result'; readonly result: Result }
  /** Something that a check or a driver printed. */
  | { readonly type: 'output'; readonly text: string };

/** How checks are run. */
export interface RunOptions extends BackendOptions {
  /** The one device to check. The default is every visible one. */
  readonly device?: number;
  /** Runs the checks of this level and those below it. The default is `quick`, or with `only` every level. */
  readonly level?: Level;
  /** Runs only the checks whose ids start with one of these. */
  readonly only?: readonly string[];
  /** Adds the result `node.devices`, which fails if fewer are visible. */
  readonly expectDevices?: number;
  /** For each check on each device. The default is a minute, or the check's own. A check's duration is added to it. */
  readonly timeoutMs?: number;
  /** Ends the run early. The report keeps the results so far, and calls the rest inconclusive. */
  readonly signal?: AbortSignal;
  /** Below 1, checks do less work, for a very slow device. */
  readonly scale?: number;
  /** `durationMs` is how long a check that has a duration runs. Each check documents the others that it reads. */
  readonly options?: CheckOptions;
  readonly onEvent?: (event: RunEvent) => void;
}

function validate({ device, only, expectDevices, scale }: RunOptions): void {
  if (process.env[WORKER_MARK]) {
    throw new InputError(
      'bad-check-module',
      'A module that defines checks must not run them: call runChecks from another.',
    );
  }
  if (device !== undefined) requireInteger('device', device);
  if (only !== undefined && !Array.isArray(only)) throw invalid('only', 'an array of prefixes', only);
  if (expectDevices !== undefined) requireInteger('expectDevices', expectDevices, 1);
  if (scale !== undefined) requireNumber('scale', scale, 0.001, 1);
}

function chooseDevices(visible: readonly DeviceInfo[], device: number | undefined): readonly DeviceInfo[] {
  if (device === undefined) return visible;
  if (visible[device]) return [visible[device]];
  throw noSuchDevice(device, visible[0]!.backend, visible.length);
}

/** One call of a check: on one device, or for the scope `node` on all of them. */
interface Step {
  readonly check: Check;
  readonly devices: readonly DeviceInfo[];
}

/** Each device's own checks come first, so that what takes the whole node cannot disturb them. A burn comes last. */
function stepsOf(checks: readonly Check[], devices: readonly DeviceInfo[]): Step[] {
  const alone = checks.filter(({ scope }) => scope !== 'node');
  const together = checks.filter(({ scope }) => scope === 'node').sort((a, b) => rankOf(a) - rankOf(b));
  return [
    ...devices.flatMap((info) => alone.map((check) => ({ check, devices: [info] }))),
    ...together.map((check) => ({ check, devices })),
  ];
}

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

/** Gives a conclusion for each of the step's devices. */
async function runStep(
  worker: CheckWorker,
  { check, devices }: Step,
  run: RunOptions,
  checkResult: ResultCheck,
): Promise<Conclusion[]> {
  const { signal, onEvent } = run;
  const { id, module } = check;
  const setting = settingOf(check, run);
  const { timeoutMs } = setting;
  let lastProgress: string | undefined;
  const onProgress = (message: string): void => {
    lastProgress = message;
    onEvent?.({ type: 'progress', id, device: devices[0]!.index, message });
  };
  const sound = (conclusion: Conclusion): Conclusion => {
    try {
      checkResult({ id, device: null, ...conclusion });
      return conclusion;
    } catch (error) {
      return threw(error);
    }
  };
  try {
    const settings = devices.map((info) => ({ ...setting, info }));
    const limits = { timeoutMs, signal, onProgress };
    return (await worker.call('run', [id, module, settings, process.argv[1]], limits)).map(sound);
  } catch (error) {
    // A check may have workers of its own, and throw their errors.
    const ending =
      error instanceof WorkerError && !worker.alive ? unanswered(error, timeoutMs) : threw(error);
    // This is all that is left of a long check, and it may tell of a fault that the check had already found.
    const seen = lastProgress ? `${ending.seen}\nits last progress: ${lastProgress}` : ending.seen;
    return devices.map(() => sharedBy(devices.length, { ...ending, seen }));
  }
}

/**
 * Runs checks on each device in turn, and then those that take all the devices at once. They run in a process that
 * is replaced after any error, hang or crash.
 *
 * @throws A `GpuError` with the code `no-device` and the remedies, if there is nothing to run them on.
 */
export async function runChecks(checks: readonly Check[], options: RunOptions = {}): Promise<Report> {
  validate(options);
  const { expectDevices, onEvent, signal } = options;
  const selected = selectChecks(checks, options);
  const durationMs = options.options?.durationMs;
  if (durationMs !== undefined && selected.some((check) => check.durationMs !== undefined)) {
    requireTimeout('options.durationMs', durationMs);
  }
  const startedAt = new Date();
  const onOutput = (text: string): void => onEvent?.({ type: 'output', text });
  let worker = startWorker(onOutput);
  try {
    const [visible, checkResult] = await Promise.all([discoverIn(worker, options), prepareResultCheck()]);
    const devices = chooseDevices(visible, options.device);
    onEvent?.({ type: 'devices', devices, total: devices.length * selected.length });
    const results = expectDevices === undefined ? [] : [deviceCountResult(expectDevices, visible.length)];
    results.push(...migResults(devices));
    for (const step of stepsOf(selected, devices)) {
      const { id, siblingFloors } = step.check;
      for (const { index } of step.devices) onEvent?.({ type: 'start', id, device: index });
      const start = performance.now();
      if (!worker.alive && !signal?.aborted) worker = startWorker(onOutput);
      const conclusions = signal?.aborted
        ? step.devices.map(() => conclusionOf(INTERRUPTED))
        : await runStep(worker, step, options, checkResult);
      const durationMs = Math.round(performance.now() - start);
      // Such a check may have left a kernel running or the context lost, so the next one starts afresh. Waiting
      // for the end also frees a GPU that only one process may have.
      if (!conclusions.every(({ status }) => isHealthy(status) || status === 'skip')) {
        await worker[Symbol.asyncDispose]();
      }
      const fresh = conclusions.map((one, at) => ({
        id,
        device: step.devices[at]!.index,
        ...one,
        durationMs,
      }));
      results.push(...fresh);
      // A result that its siblings can overturn is announced only when they have all run.
      if (siblingFloors && step.devices.at(-1) !== devices.at(-1)) continue;
      const final = siblingFloors ? results.filter((result) => result.id === id) : fresh;
      if (siblingFloors) failThoseBelowSiblings(final, devices, siblingFloors);
      for (const result of final) onEvent?.({ type: 'result', result });
    }
    return {
      schemaVersion: 1,
      kind: 'report',
      ...provenance(startedAt),
      ...selectionRecord(options),
      ...(expectDevices !== undefined && { expectedDevices: expectDevices }),
      ...(signal?.aborted && { interrupted: true }),
      devices: devices.map(deviceRecord),
      results,
    };
  } finally {
    await worker[Symbol.asyncDispose]();
  }
}
