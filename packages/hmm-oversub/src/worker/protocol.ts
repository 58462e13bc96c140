import type { DeviceOptions, GpuErrorCode } from '@gpu/hip-native';
import type { Survey } from '../plan/survey.js';
import type { Workload } from '../workload.js';
import type { Link } from './link.js';
import type { Worker } from './worker.js';

/** Chooses the device of a run. */
export type DeviceChoice = Pick<DeviceOptions, 'backend' | 'fallback' | 'index'>;

/** The steps of a run, which a worker takes in this process or in its own. */
export type Steps = Pick<Worker, 'leaveFree' | 'freeBytes' | 'allocate' | 'fill' | 'pass' | 'verify'>;

/** All that a worker's process can be asked. */
export interface Service extends Steps {
  open(choice: DeviceChoice): Promise<void>;
  survey(): Promise<Survey>;
  measureLink(copyBytes: number): Promise<Link>;
  load(workload: Workload): Promise<void>;
  /** Gives everything back, and then the process ends with status 0. */
  close(): Promise<void>;
}

export interface Request {
  readonly method: keyof Service;
  readonly values: unknown[];
}

export type Reply =
  | { readonly type: 'answer'; readonly value: unknown }
  | { readonly type: 'progress'; readonly doneBytes: number }
  | { readonly type: 'thrown'; readonly message: string; readonly code?: GpuErrorCode };
