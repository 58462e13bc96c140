/** What the runner and its worker process say to each other. */
import type { BackendOptions, DeviceInfo, GpuErrorCode, GpuErrorDetails } from '@gpu/hip-native';
import type { CheckSetting, Verdict } from './check.js';

export type Choice = Pick<BackendOptions, 'backend' | 'fallback'>;

export type Request =
  | { readonly type: 'list'; readonly choice: Choice }
  | { readonly type: 'run'; readonly id: string; readonly module: string; readonly setting: CheckSetting };

/** An error, as it crosses between processes. */
export interface Thrown extends GpuErrorDetails {
  readonly reason: string;
  readonly code?: GpuErrorCode;
}

export interface Answers {
  readonly list: DeviceInfo[];
  readonly run: Verdict;
}

export type Reply =
  | { readonly type: 'progress'; readonly message: string }
  | { readonly type: 'answer'; readonly value: Answers[keyof Answers] }
  | { readonly type: 'thrown'; readonly error: Thrown };

/** Set in the worker's environment, so that a module that runs checks as it is imported cannot recurse. */
export const workerMark = 'GPU_SDK_CHECK_WORKER';
