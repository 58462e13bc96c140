/** A worker's process. It does one thing at a time, when asked, so its parent's waits keep the workers in step. */
import { reportProgress, serve } from '@gpu/core/worker';
import { endWithParent, openDevice, type Device, type DeviceOptions } from '@gpu/hip-native';
import { surveyMachine, type Survey } from '../plan/survey.js';
import type { Workload } from '../workload.js';
import { measureLink, type Link } from './link.js';
import { NO_TIMEOUT, Share, type StepName } from './share.js';

/** Chooses the device of a run. */
export type DeviceChoice = Pick<DeviceOptions, 'backend' | 'fallback' | 'index'>;

/** All that a worker's process can be asked. */
export interface WorkerService {
  open(choice: DeviceChoice): Promise<void>;
  survey(): Promise<Survey>;
  measureLink(copyBytes: number): Promise<Link>;
  load(workload: Workload): Promise<void>;
  step(name: StepName, values: unknown[]): Promise<unknown>;
}

const PROGRESS_EVERY_MS = 100;
let device: Device;
let share: Share;
let lastProgressMs = 0;

function onProgress(doneBytes: number): void {
  if (performance.now() - lastProgressMs < PROGRESS_EVERY_MS) return;
  lastProgressMs = performance.now();
  reportProgress(doneBytes);
}

serve<WorkerService>(
  {
    async open(choice) {
      device = await openDevice({ ...choice, ...NO_TIMEOUT });
    },
    survey: () => surveyMachine(device),
    measureLink: (copyBytes) =>
      measureLink(device, copyBytes, NO_TIMEOUT).finally(() => device.waitForFrees()),
    async load(workload) {
      share = await Share.start(device, workload, onProgress);
    },
    step: (name, values) => share.step(name, ...(values as [])),
  },
  endWithParent,
);
