import { GpuError } from './errors.js';

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) {
    const shown = value.slice(0, 8).map((item) => (Array.isArray(item) ? '[…]' : describe(item)));
    return `[${shown.join(', ')}${value.length > 8 ? ', …' : ''}]`;
  }
  return `an instance of ${(value.constructor as { name?: string } | undefined)?.name ?? 'Object'}`;
}

/** Every refusal of an argument has this one shape. */
export function invalid(name: string, expected: string, got: unknown): GpuError {
  return new GpuError('invalid-argument', `${name} must be ${expected}; got ${describe(got)}`);
}

export function integer(name: string, value: unknown, min: number, max = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) return value as number;
  const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
  throw invalid(name, `an integer ${range}`, value);
}

export function oneOf<T extends string>(name: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw invalid(name, `one of ${choices.join(', ')}`, value);
}

/** A string that can be passed to C whole. */
export function text(name: string, value: unknown): string {
  if (typeof value === 'string' && value !== '' && !value.includes('\0')) return value;
  throw invalid(name, 'a non-empty string with no NUL character', value);
}

export function texts(name: string, value: unknown): string[] {
  if (!Array.isArray(value)) throw invalid(name, 'an array of strings', value);
  return value.map((item, index) => text(`${name}[${index}]`, item));
}

export function record<T extends object>(name: string, value: T): T {
  if (typeof value === 'object' && value !== null) return value;
  throw invalid(name, 'an object', value);
}
