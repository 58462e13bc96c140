/** A kernel's arguments as the user gives them, and as plain data for the worker. */
import { types } from 'node:util';
import { formatSize, invalid, requireNumber, requireOneOf, sumOf } from '@gpu/core';
import type { Signature, TypedArray } from '@gpu/hip-native';
import { bytesOf, mismatch, STORAGE, type ElementType, type Reference } from './elements.js';
import { requireKeys } from './keys.js';

/** Memory that the kernel writes, and what it must then hold. */
export interface Output {
  readonly type: ElementType;
  /** The right values, as numbers in any precision. */
  readonly expected: TypedArray;
  /** An element is right if `|seen − expected| ≤ absolute + relative × |expected|`. Both are 0 by default. */
  readonly tolerance?: { readonly absolute?: number; readonly relative?: number };
  /** What it holds before each run, for a kernel that works in place or accumulates. Halves are given as their bits. */
  readonly initial?: TypedArray;
}

/** Memory that the kernel may change as it likes. It is restored before each run. */
export interface Workspace {
  readonly initial: TypedArray;
}

/** A scalar, `null`, or memory. A bare array is an input that the kernel must leave as it is, or a struct. */
export type TuningArgument = number | bigint | boolean | null | TypedArray | Output | Workspace;

/** An input, a workspace or an output. It has an `initial`, a `reference`, or both. */
export interface MemoryArgument {
  readonly initial?: TypedArray;
  readonly writable: boolean;
  readonly reference?: Reference;
}

export type PlainArgument =
  { readonly value: number | bigint | boolean | null | TypedArray } | { readonly memory: MemoryArgument };

/** They reach the worker in one message, whose length has 31 bits. */
const MOST_BYTES = 2e9;

function requireArray(name: string, value: unknown): TypedArray {
  if (types.isTypedArray(value) && value.length > 0) return value;
  throw invalid(name, 'a typed array of one or more elements', value);
}

function outputOf(name: string, { tolerance = {}, initial, ...output }: Output): MemoryArgument {
  const type = requireOneOf(`${name}.type`, output.type, Object.keys(STORAGE) as ElementType[]);
  const expected = requireArray(`${name}.expected`, output.expected);
  const integers = !type.includes('f');
  for (let at = 0; at < expected.length; at++) {
    const value = Number(expected[at]);
    if (integers ? !Number.isInteger(value) : Number.isNaN(value))
      throw invalid(`${name}.expected[${at}]`, integers ? 'an integer' : 'a number', value);
  }
  const { absolute = 0, relative = 0 } = requireKeys(`${name}.tolerance`, tolerance, [
    'absolute',
    'relative',
  ]);
  requireNumber(`${name}.tolerance.absolute`, absolute, 0);
  requireNumber(`${name}.tolerance.relative`, relative, 0);
  if (initial !== undefined) {
    const storage = STORAGE[type].name;
    if (requireArray(`${name}.initial`, initial)[Symbol.toStringTag] !== storage)
      throw invalid(`${name}.initial`, `a ${storage}, which stores ${type}`, initial);
    if (initial.length !== expected.length)
      throw invalid(`the length of ${name}.initial`, `${expected.length}, as expected has`, initial.length);
  }
  return { initial, writable: true, reference: { type, expected, absolute, relative } };
}

function plainArgument(name: string, given: TuningArgument, isPointer: boolean): PlainArgument {
  if (!isPointer) {
    if (types.isTypedArray(given) || ['number', 'bigint', 'boolean'].includes(typeof given))
      return { value: given as number };
    throw invalid(name, 'a scalar or a struct, as the signature says', given);
  }
  if (given === null) return { value: null };
  if (types.isTypedArray(given)) return { memory: { initial: requireArray(name, given), writable: false } };
  if (typeof given !== 'object' || Object.getPrototypeOf(given) !== Object.prototype)
    throw invalid(name, "the host's data: a typed array, { type, expected }, { initial } or null", given);
  const keys = Object.keys(requireKeys(name, given, ['type', 'expected', 'tolerance', 'initial']));
  if (keys.join() !== 'initial') return { memory: outputOf(name, given as Output) };
  return { memory: { initial: requireArray(`${name}.initial`, given.initial), writable: true } };
}

/** Checks the arguments against the signature, and that they can tell a wrong kernel from a right one. */
export function plainArguments(given: readonly TuningArgument[], signature: Signature): PlainArgument[] {
  if (!Array.isArray(given) || given.length !== signature.length)
    throw invalid('the number of arguments', `${signature.length}, as the signature has`, given?.length);
  const plain = Array.from(given, (one: TuningArgument, at) =>
    plainArgument(`arguments[${at}]`, one, signature[at] === 'ptr'),
  );
  const memories = plain.flatMap((one) => ('memory' in one ? one.memory : []));
  const bytes = sumOf(
    memories,
    (one) => (one.initial?.byteLength ?? 0) + (one.reference?.expected.byteLength ?? 0),
  );
  if (bytes > MOST_BYTES) throw invalid("the arguments' size in bytes", `at most ${MOST_BYTES}`, bytes);
  const needsWork = ({ initial, reference }: MemoryArgument): unknown =>
    reference && (!initial || mismatch(bytesOf(initial), reference));
  if (memories.some(needsWork)) return plain;
  throw invalid(
    'arguments',
    'a list with an output, { type, expected }, that is wrong until the kernel has run',
    plain.map(describeArgument),
  );
}

export function describeArgument(argument: PlainArgument): string {
  if ('value' in argument) {
    const { value } = argument;
    return types.isTypedArray(value) ? `struct of ${formatSize(value.byteLength)}` : String(value);
  }
  const { initial, reference } = argument.memory;
  return reference ? `${reference.type}[${reference.expected.length}]` : `${initial!.byteLength} bytes`;
}
