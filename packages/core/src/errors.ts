const BRAND = Symbol('brand');

/** Marks a class with a symbol that every copy of this package shares, such as its ES and CommonJS builds. */
function brand(errorClass: { prototype: object }, key: string): void {
  Object.defineProperty(errorClass, BRAND, { value: Symbol.for(key) });
  Object.defineProperty(errorClass.prototype, Symbol.for(key), { value: true });
}

/** The base of every error that the `@gpu` packages throw on purpose. Programs may branch on its `code`. */
export abstract class SdkError extends Error {
  /** Stable and kebab-case. The troubleshooting page explains each code. */
  abstract readonly code: string;

  /** `instanceof` holds across copies of this package, such as its ES and CommonJS builds. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    const mark = Object.getOwnPropertyDescriptor(this, BRAND)?.value as symbol | undefined;
    return mark
      ? mark in Object(value)
      : Object.prototype.isPrototypeOf.call(this.prototype, value as object);
  }

  static {
    brand(this, '@gpu/core.SdkError');
  }
}

/** A bad file, flag or argument. The `gpu` command prints its message and exits 2. */
export class InputError extends SdkError {
  override readonly name = 'InputError';

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  static {
    brand(this, '@gpu/core.InputError');
  }
}

/** Why work on a GPU failed. */
export type GpuErrorCode =
  | 'aborted'
  | 'compile-failed'
  | 'compiler-crashed'
  | 'context-lost'
  | 'cooperative-too-large'
  | 'device-unavailable'
  | 'disposed'
  | 'driver-error'
  | 'invalid-argument'
  | 'invalid-cluster-size'
  | 'invalid-device-function'
  | 'invalid-handle'
  | 'invalid-image'
  | 'invalid-value'
  | 'managed-forbidden'
  | 'no-addon'
  | 'no-compiler'
  | 'no-device'
  | 'not-found'
  | 'not-ready'
  | 'out-of-memory'
  | 'out-of-resources'
  | 'timeout'
  | 'unsupported'
  | 'would-deadlock';

/** What a {@link GpuError} knows beyond its code and cause. */
export interface GpuErrorDetails {
  /** The vendor's function that failed. */
  readonly call?: string;
  /** The status that it returned, and the vendor's name for that. */
  readonly status?: number;
  readonly statusName?: string;
  /** What to try. */
  readonly remedy?: string;
  /** The compiler's or the loader's log. */
  readonly log?: string;
}

/** A failure of a device, a driver or a compiler. Its message holds the cause, then the log, then the remedy. */
export class GpuError extends SdkError implements GpuErrorDetails {
  override readonly name = 'GpuError';
  readonly code: GpuErrorCode;
  /** The message without log and remedy. */
  readonly reason: string;
  declare readonly call?: string;
  declare readonly status?: number;
  declare readonly statusName?: string;
  declare readonly remedy?: string;
  declare readonly log?: string;

  constructor(code: GpuErrorCode, reason: string, details: GpuErrorDetails & ErrorOptions = {}) {
    const { call, status, statusName, remedy, log } = details;
    super([reason, log?.trimEnd(), remedy].filter(Boolean).join('\n'), details);
    this.code = code;
    this.reason = reason;
    for (const [key, value] of Object.entries({ call, status, statusName, remedy, log })) {
      if (value !== undefined) Object.assign(this, { [key]: value });
    }
  }

  static {
    brand(this, '@gpu/hip-native.GpuError');
  }
}

/** A worker process that gave no answer. An error that its own code throws arrives as itself, and not as this. */
export class WorkerError extends SdkError {
  override readonly name = 'WorkerError';

  constructor(
    readonly code: 'worker-crashed' | 'timeout' | 'aborted',
    message: string,
    /** After a crash: how the process ended, such as `SIGSEGV` or `exit status 3`, and the last that it printed. */
    readonly crash?: { readonly ending: string; readonly output: string },
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  static {
    brand(this, '@gpu/core.WorkerError');
  }
}

/** What went wrong first. When a `using` disposal throws too, the language hides that inside a `SuppressedError`. */
export function firstCause(error: unknown): unknown {
  const { name, suppressed } = Object(error) as { name?: unknown; suppressed?: unknown };
  return name === 'SuppressedError' ? firstCause(suppressed) : error;
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  const error = firstCause(thrown);
  return error instanceof Error ? error.message : String(error);
}

/** What `work` returns, or undefined if it throws. It is for looking at things that need not be there. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
