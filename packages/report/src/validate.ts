import { InputError } from './input-error.js';

const MAX_QUOTED = 80;

function quote(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (typeof value === 'function') return 'a function';
  let text: string;
  try {
    text = typeof value === 'number' || typeof value === 'bigint' ? String(value) : JSON.stringify(value);
  } catch {
    return 'an object';
  }
  text ??= `a ${typeof value}`;
  return text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text;
}

/** The error for a bad value, in the one shape that all have: `NAME must be EXPECTED; got VALUE`. */
export function invalid(name: string, expected: string, got: unknown, code = 'invalid-argument'): InputError {
  return new InputError(code, `${name} must be ${expected}; got ${quote(got)}`);
}

function range(min: number, max: number): string {
  if (max < Number.MAX_SAFE_INTEGER) return min > -Infinity ? ` from ${min} to ${max}` : ` of at most ${max}`;
  return min > -Infinity ? ` of at least ${min}` : '';
}

/** Returns `value` if it is an integer from `min` to `max`, and throws an {@link InputError} if not. */
export function requireInteger(name: string, value: unknown, min = 0, max = Infinity): number {
  if (typeof value === 'number' && Number.isSafeInteger(value) && value >= min && value <= max) return value;
  throw invalid(name, `an integer${range(min, max)}`, value);
}

/** Returns `value` if it is a finite number from `min` to `max`, and throws an {@link InputError} if not. */
export function requireNumber(name: string, value: unknown, min = -Infinity, max = Infinity): number {
  if (typeof value === 'number' && Number.isFinite(value) && value >= min && value <= max) return value;
  throw invalid(name, `a number${range(min, max)}`, value);
}

/** Returns `value` if it is one of `choices`, and throws an {@link InputError} if not. */
export function requireOneOf<const T>(name: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw invalid(name, `one of ${choices.join(', ')}`, value);
}
