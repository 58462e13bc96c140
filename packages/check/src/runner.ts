import { GpuError, requireTimeout, within, WorkerError } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import { withVerdict, type Report, type Result } from '@gpu/report';
import { CardWorkers } from './card-workers.js';
import type { Check } from './check.js';
import { chooseDevices } from './choose-devices.js';
import { discoverIn, whyNoDevices } from './discover.js';
import { USUAL_HANG_MS } from './hangs.js';
import { migResults } from './modes.js';
import { NodeRun } from './node-run.js';
import { validate, type RunOptions } from './options.js';
import { deviceRecord, provenance } from './provenance.js';
import { prepareResultCheck } from './result-check.js';
import { deviceCountResult, driverResult, outOfTime } from './results.js';
import { selectChecks, selectionRecord } from './select.js';
import { stepsOf, takeTurns } from './turns.js';

function deviceNames({ device, devices }: RunOptions): RunOptions['devices'] {
  return device === undefined ? devices : [device];
}

interface Found {
  readonly results: Result[];
  readonly devices?: readonly DeviceInfo[];
  readonly visibleCount?: number;
  readonly interrupted: boolean;
}

function reportOfRun(options: RunOptions, startedAt: Date, found: Found): Report {
  const { nodeName, expectDevices, deadlineMs } = options;
  const { results, devices = [], visibleCount, interrupted } = found;
  const origin = provenance(startedAt);
  const names = deviceNames(options);
  return withVerdict({
    schemaVersion: 1,
    kind: 'report',
    ...origin,
    ...(nodeName && { host: { ...origin.host, name: nodeName } }),
    ...selectionRecord(options),
    ...(names && { chosenDevices: names.map(String), visibleDevices: visibleCount }),
    ...(expectDevices !== undefined && { expectedDevices: expectDevices }),
    ...(deadlineMs !== undefined && { deadlineMs }),
    ...(interrupted && { interrupted }),
    devices: devices.map(deviceRecord),
    results,
  });
}

/**
 * The report of a run for which `runChecks` threw a `GpuError`, and which began at `startedAt`. Store it where the
 * run's report would have gone, so that an earlier pass does not stay there.
 */
export function reportOfNoStart(error: GpuError, options: RunOptions, startedAt: Date): Report {
  return reportOfRun(options, startedAt, {
    results: [driverResult(error)],
    interrupted: error.code === 'aborted',
  });
}

/** Fires at the caller's signal or at the deadline. */
function endOfRun({ signal, deadlineMs }: RunOptions): { signal: AbortSignal } & Disposable {
  const controller = new AbortController();
  const end = (): void => controller.abort(signal?.reason);
  const timer = deadlineMs === undefined ? undefined : setTimeout(end, deadlineMs);
  signal?.addEventListener('abort', end);
  if (signal?.aborted) end();
  return {
    signal: controller.signal,
    [Symbol.dispose](): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
    },
  };
}

/**
 * Runs each device's own checks, side by side with the other devices' where a check allows that, and then those that
 * take all the devices at once. Each GPU has a process, which is replaced after any error, hang or crash. A GPU that
 * hangs is given up, and the others go on.
 *
 * @throws A `GpuError` with the code `no-device` and the remedies, if there is nothing to run them on.
 */
export async function runChecks(checks: readonly Check[], options: RunOptions = {}): Promise<Report> {
  validate(options);
  const { expectDevices, deadlineMs = Infinity, onEvent } = options;
  const selected = selectChecks(checks, options);
  const durationMs = options.options?.durationMs;
  if (durationMs !== undefined && selected.some((check) => check.durationMs !== undefined)) {
    requireTimeout('options.durationMs', durationMs);
  }
  const startedAt = new Date();
  const deadlineAt = performance.now() + deadlineMs;
  using end = endOfRun(options);
  await using workers = new CardWorkers((text) => onEvent?.({ type: 'output', text }));

  const discovery = discoverIn(workers.start(), { ...options, signal: end.signal }).catch(
    (error: unknown) => {
      if (!(error instanceof GpuError && error.code === 'aborted') || options.signal?.aborted) throw error;
      // A healthy driver may miss a short deadline.
      if (deadlineMs < USUAL_HANG_MS) return undefined;
      throw whyNoDevices(new WorkerError('timeout', error.reason), deadlineMs, '--deadline');
    },
  );
  const [visible, checkResult] = await Promise.all([discovery, prepareResultCheck()]);
  if (!visible) {
    const results = [{ id: 'node.driver', device: null, ...outOfTime(deadlineMs) }];
    return reportOfRun(options, startedAt, { results, interrupted: true });
  }

  const visibleCount = visible.length;
  const devices = chooseDevices(visible, deviceNames(options));
  onEvent?.({ type: 'devices', devices, total: devices.length * selected.length });
  const run = new NodeRun({ options, workers, checkResult, visibleCount }, devices, deadlineAt);
  const turns = takeTurns(stepsOf(selected, devices), run, end.signal);
  await within(turns, undefined, end.signal);
  const interrupted = end.signal.aborted || run.cutShort;
  // A driver may keep a killed process alive, so they are all ended at once, and waited for once.
  await Promise.all([turns, workers.end(() => true)]);
  const results = [
    ...(expectDevices === undefined ? [] : [deviceCountResult(expectDevices, visibleCount)]),
    ...migResults(devices),
    ...run.results(),
  ];
  return reportOfRun(options, startedAt, { results, devices, visibleCount, interrupted });
}
