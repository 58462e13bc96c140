/** Why something failed. These are stable: programs may branch on them. */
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

const brand = Symbol.for('@gpu/hip-native.GpuError');

/** The one error that this package throws. Its message holds the cause, then the log, then the remedy. */
export class GpuError extends Error implements GpuErrorDetails {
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
    Object.defineProperty(this, brand, { value: true });
  }

  /** Holds across copies of this package, such as its ES and CommonJS builds. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === 'object' && value !== null && brand in value;
  }
}

/** A driver's error, told in the terms of what the user asked for. */
export function retold(error: GpuError, reason: string, more: GpuErrorDetails = {}): GpuError {
  const { code, call, status, statusName, remedy, log } = error;
  return new GpuError(code, reason, { call, status, statusName, remedy, log, ...more });
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Clean-up never throws. */
export function warn(error: unknown): void {
  process.emitWarning(messageOf(error), 'GpuWarning');
}
