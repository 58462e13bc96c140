import { InputError, type SdkError } from './errors.js';

const MAX_QUOTED = 80;

function quote(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'number' || typeof value === 'symbol') return String(value);
  const className = typeof value === 'object' ? value?.constructor?.name : undefined;
  if (className && className !== 'Object' && className !== 'Array') return `an instance of ${className}`;
  try {
    const text = JSON.stringify(value);
    return text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text;
  } catch {
    // JSON cannot show a value that holds itself or a bigint.
    return Array.isArray(value) ? 'an array' : 'an object';
  }
}

/** The end of a phrase such as "an integer from 1 to 8". It starts with a space, and is empty if there is no bound. */
export function formatBounds(min = -Infinity, max = Infinity): string {
  if (max < Number.MAX_SAFE_INTEGER) return min > -Infinity ? ` from ${min} to ${max}` : ` of at most ${max}`;
  return min > -Infinity ? ` of at least ${min}` : '';
}

/** The longest time that Node's timers take. They run a longer one at once. */
export const MAX_TIMEOUT_MS: number = 2 ** 31 - 1;

/** Checks of arguments. Each `require…` returns its value, or throws `NAME must be EXPECTED; got VALUE`. */
export interface Validator<Refusal extends SdkError> {
  /** The error for a bad value, for a rule that the others do not state. */
  invalid: (name: string, expected: string, got: unknown) => Refusal;
  /** `min` is 0 by default. */
  requireInteger: (name: string, value: unknown, min?: number, max?: number) => number;
  /** The number must be finite. */
  requireNumber: (name: string, value: unknown, min?: number, max?: number) => number;
  /** A time in milliseconds that Node's timers can wait. `min` is 1 by default. */
  requireTimeout: (name: string, value: unknown, min?: number) => number;
  requireOneOf: <const T>(name: string, value: unknown, choices: readonly T[]) => T;
  /** The string must not be empty or hold a NUL character, so that it can be passed to C whole. */
  requireText: (name: string, value: unknown) => string;
  requireTexts: (name: string, value: unknown) => string[];
  /** The list must not be empty. */
  requireList: <T>(name: string, value: readonly T[]) => readonly T[];
  requireObject: <T extends object>(name: string, value: T) => T;
}

function refusal(name: string, expected: string, got: unknown): string {
  return `${name} must be ${expected}; got ${quote(got)}`;
}

/** The validator, throwing the given class. The binding throws `GpuError`, and all other packages `InputError`. */
export function validatorFor<Refusal extends SdkError>(
  errorClass: new (code: 'invalid-argument', message: string) => Refusal,
): Validator<Refusal> {
  const invalid = (name: string, expected: string, got: unknown): Refusal =>
    new errorClass('invalid-argument', refusal(name, expected, got));
  const requireText = (name: string, value: unknown): string => {
    if (typeof value === 'string' && value !== '' && !value.includes('\0')) return value;
    throw invalid(name, 'a non-empty string with no NUL character', value);
  };
  const requireNumber = (name: string, value: unknown, min = -Infinity, max = Infinity): number => {
    if (typeof value === 'number' && Number.isFinite(value) && value >= min && value <= max) return value;
    throw invalid(name, `a number${formatBounds(min, max)}`, value);
  };
  return {
    invalid,
    requireText,
    requireInteger(name, value, min = 0, max = Infinity) {
      if (typeof value === 'number' && Number.isSafeInteger(value) && value >= min && value <= max)
        return value;
      throw invalid(name, `an integer${formatBounds(min, max)}`, value);
    },
    requireNumber,
    requireTimeout: (name, value, min = 1) => requireNumber(name, value, min, MAX_TIMEOUT_MS),
    requireOneOf<const T>(name: string, value: unknown, choices: readonly T[]): T {
      if (choices.includes(value as T)) return value as T;
      throw invalid(name, `one of ${choices.join(', ')}`, value);
    },
    requireTexts(name, value) {
      if (!Array.isArray(value)) throw invalid(name, 'an array of strings', value);
      return value.map((item, index) => requireText(`${name}[${index}]`, item));
    },
    requireList(name, value) {
      if (Array.isArray(value) && value.length > 0) return value;
      throw invalid(name, 'a list of one or more', value);
    },
    requireObject(name, value) {
      if (typeof value === 'object' && value !== null) return value;
      throw invalid(name, 'an object', value);
    },
  };
}

/** The error for a bad value, in the one shape that all have: `NAME must be EXPECTED; got VALUE`. */
export function invalid(name: string, expected: string, got: unknown, code = 'invalid-argument'): InputError {
  return new InputError(code, refusal(name, expected, got));
}

export const {
  requireInteger,
  requireNumber,
  requireOneOf,
  requireText,
  requireTexts,
  requireList,
  requireObject,
  requireTimeout,
}: Validator<InputError> = validatorFor(InputError);
