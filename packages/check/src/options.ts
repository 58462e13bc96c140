import {
  InputError,
  invalid,
  requireInteger,
  requireList,
  requireNumber,
  requireText,
  requireTexts,
  requireTimeout,
} from '@gpu/core';
import type { BackendOptions, DeviceInfo } from '@gpu/hip-native';
import type { Result } from '@gpu/report';
import type { CheckOptions, Level } from './check.js';
import { WORKER_MARK } from './start-worker.js';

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
  /** In place of `device`: the devices to check, each by its index, its UUID or its PCI address. */
  readonly devices?: readonly (number | string)[];
  /** Runs the checks of this level and those below it. The default is `quick`, or with `only` every level. */
  readonly level?: Level;
  /** Runs only the checks whose ids start with one of these. */
  readonly only?: readonly string[];
  /** Leaves out the checks whose ids start with one of these. */
  readonly skip?: readonly string[];
  /** The report's name for the host, such as the one that a scheduler knows it by. */
  readonly nodeName?: string;
  /** Adds the result `node.devices`, which fails if fewer are visible. */
  readonly expectDevices?: number;
  /** The share by which a GPU may be slower than its siblings, in place of each check's `siblingFloors`. */
  readonly tolerance?: number;
  /** For each check on each device. The default is a minute, or the check's own. A check's duration is added to it. */
  readonly timeoutMs?: number;
  /** For the whole run. What is not finished by then is inconclusive. */
  readonly deadlineMs?: number;
  /** Ends the run early. The report keeps the results so far, and calls the rest inconclusive. */
  readonly signal?: AbortSignal;
  /** Below 1, checks do less work, for a very slow device. */
  readonly scale?: number;
  /** `durationMs` is how long a check that has a duration runs. Each check documents the others that it reads. */
  readonly options?: CheckOptions;
  readonly onEvent?: (event: RunEvent) => void;
}

export function validate(options: RunOptions): void {
  const { device, devices, only, skip, nodeName, expectDevices, tolerance, deadlineMs, scale } = options;
  if (process.env[WORKER_MARK]) {
    throw new InputError(
      'bad-check-module',
      'A module that defines checks must not run them: call runChecks from another.',
    );
  }
  if (device !== undefined) requireInteger('device', device);
  if (devices !== undefined) {
    if (device !== undefined) throw invalid('device', 'left out when devices is given', device);
    for (const [at, name] of requireList('devices', devices).entries()) {
      (typeof name === 'string' ? requireText : requireInteger)(`devices[${at}]`, name);
    }
  }
  if (skip !== undefined) requireTexts('skip', skip);
  if (nodeName !== undefined) requireText('nodeName', nodeName);
  if (tolerance !== undefined) requireNumber('tolerance', tolerance, 0, 1);
  if (deadlineMs !== undefined) requireTimeout('deadlineMs', deadlineMs);
  if (only !== undefined && !Array.isArray(only)) throw invalid('only', 'an array of prefixes', only);
  if (expectDevices !== undefined) requireInteger('expectDevices', expectDevices, 1);
  if (scale !== undefined) requireNumber('scale', scale, 0.001, 1);
}
