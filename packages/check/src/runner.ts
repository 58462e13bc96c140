import { InputError, invalid, requireInteger, requireNumber, WorkerError } from '@gpu/core';
import { noSuchDevice, type BackendOptions, type DeviceInfo } from '@gpu/hip-native';
import type { Report, Result } from '@gpu/report';
import type { Check, CheckOptions } from './check.js';
import { DEFAULT_TIMEOUT_MS, discoverIn } from './discover.js';
import { migResults } from './modes.js';
import { deviceRecord, provenance } from './provenance.js';
import { prepareResultCheck, type ResultCheck } from './result-check.js';
import {
  conclusionOf,
  deviceCountResult,
  INTERRUPTED,
  threw,
  unanswered,
  type Conclusion,
} from './results.js';
import { selectChecks } from './select.js';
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
  /** Runs only the checks whose ids start with one of these. */
  readonly only?: readonly string[];
  /** Adds the result `node.devices`, which fails if fewer are visible. */
  readonly expectDevices?: number;
  /** For each check on each device. The default is a minute, or the check's own. */
  readonly timeoutMs?: number;
  /** Ends the run early. The report keeps the results so far, and calls the rest inconclusive. */
  readonly signal?: AbortSignal;
  /** Below 1, checks do less work, for a very slow device. */
  readonly scale?: number;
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

async function runOne(
  worker: CheckWorker,
  check: Check,
  info: DeviceInfo,
  run: RunOptions,
  checkResult: ResultCheck,
): Promise<Conclusion> {
  const { timeoutMs = check.timeoutMs ?? DEFAULT_TIMEOUT_MS, scale = 1, options = {}, signal, onEvent } = run;
  const { id, module } = check;
  const onProgress = (message: string): void =>
    onEvent?.({ type: 'progress', id, device: info.index, message });
  try {
    const setting = { info, options, scale, timeoutMs };
    const conclusion = conclusionOf(
      await worker.call('run', [id, module, setting, process.argv[1]], { timeoutMs, signal, onProgress }),
    );
    checkResult({ id, device: info.index, ...conclusion });
    return conclusion;
  } catch (error) {
    // A check may have workers of its own, and throw their errors.
    return error instanceof WorkerError && !worker.alive ? unanswered(error, timeoutMs) : threw(error);
  }
}

/**
 * Runs checks on each device in turn, in a process that is replaced after any error, hang or crash.
 *
 * @throws A `GpuError` with the code `no-device` and the remedies, if there is nothing to run them on.
 */
export async function runChecks(checks: readonly Check[], options: RunOptions = {}): Promise<Report> {
  validate(options);
  const { expectDevices, onEvent, signal } = options;
  const selected = selectChecks(checks, options.only);
  const startedAt = new Date();
  const onOutput = (text: string): void => onEvent?.({ type: 'output', text });
  let worker = startWorker(onOutput);
  try {
    const [visible, checkResult] = await Promise.all([discoverIn(worker, options), prepareResultCheck()]);
    const devices = chooseDevices(visible, options.device);
    onEvent?.({ type: 'devices', devices, total: devices.length * selected.length });
    const results = expectDevices === undefined ? [] : [deviceCountResult(expectDevices, visible.length)];
    results.push(...migResults(devices));
    for (const info of devices) {
      for (const check of selected) {
        const where = { id: check.id, device: info.index };
        onEvent?.({ type: 'start', ...where });
        const start = performance.now();
        if (!worker.alive && !signal?.aborted) worker = startWorker(onOutput);
        const conclusion = signal?.aborted
          ? conclusionOf(INTERRUPTED)
          : await runOne(worker, check, info, options, checkResult);
        const result = { ...where, ...conclusion, durationMs: Math.round(performance.now() - start) };
        // Such a check may have left a kernel running or the context lost, so the next one starts afresh. Waiting
        // for the end also frees a GPU that only one process may have.
        if (!['pass', 'warn', 'skip'].includes(result.status)) await worker[Symbol.asyncDispose]();
        results.push(result);
        onEvent?.({ type: 'result', result });
      }
    }
    return {
      schemaVersion: 1,
      kind: 'report',
      ...provenance(startedAt),
      ...(expectDevices !== undefined && { expectedDevices: expectDevices }),
      ...(signal?.aborted && { interrupted: true }),
      devices: devices.map(deviceRecord),
      results,
    };
  } finally {
    await worker[Symbol.asyncDispose]();
  }
}
