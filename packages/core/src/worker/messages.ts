/** What a worker process and its parent say to each other. */
import { deserializeError, serializeError, type ErrorObject } from 'serialize-error';
import { firstCause, GpuError, InputError, WorkerError } from '../errors.js';

/** The methods that a worker process offers. Their arguments and results are plain data. */
export type Service<Methods> = { [Name in keyof Methods]: (...values: never[]) => unknown };

export interface Request {
  readonly id: number;
  readonly method: string;
  readonly values: readonly unknown[];
}

/** `id` is that of the request. */
export type Reply =
  | { readonly type: 'answer'; readonly id: number; readonly value: unknown }
  | { readonly type: 'progress'; readonly id: number; readonly value: unknown }
  | { readonly type: 'thrown'; readonly id: number; readonly error: ErrorObject };

const ERROR_CLASSES = new Map(Object.entries({ GpuError, InputError, WorkerError }));

export function packError(thrown: unknown): ErrorObject {
  const error = firstCause(thrown);
  return serializeError(error instanceof Error ? error : new Error(String(error)));
}

/** The error as it was thrown, with its class, code, details, stack and causes. */
export function unpackError(packed: ErrorObject): Error {
  const error = deserializeError(packed);
  for (let link: unknown = error; link instanceof Error; link = link.cause) {
    const errorClass = ERROR_CLASSES.get(link.name);
    if (errorClass) Object.setPrototypeOf(link, errorClass.prototype);
  }
  return error;
}
