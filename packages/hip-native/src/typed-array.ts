import { types } from 'node:util';
import { invalid } from './validate.js';

/** Any of JavaScript's arrays of numbers. */
export type TypedArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array
  | BigInt64Array
  | BigUint64Array;

/** The class of a {@link TypedArray}, such as `Float32Array`. */
export interface ArrayType<T extends TypedArray = TypedArray> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
}

const ARRAY_TYPES: readonly ArrayType[] = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
];

export function typedArray<T extends TypedArray>(name: string, value: T): T {
  if (types.isTypedArray(value)) return value;
  throw invalid(name, 'a typed array', value);
}

/** The built-in class of an array: for a `Buffer`, `Uint8Array`. */
export function arrayTypeOf<T extends TypedArray>(array: T): ArrayType<T> {
  const tag = array[Symbol.toStringTag];
  return (ARRAY_TYPES.find((type) => (type as unknown as { name: string }).name === tag) ??
    Uint8Array) as ArrayType<T>;
}

/** How many elements of a type make up `bytes`. */
export function lengthOf(type: ArrayType, bytes: number): number {
  if (!ARRAY_TYPES.includes(type)) throw invalid('type', 'a class such as Float32Array', type);
  if (bytes % type.BYTES_PER_ELEMENT !== 0) {
    throw invalid('the size in bytes', `a multiple of ${type.BYTES_PER_ELEMENT}`, bytes);
  }
  return bytes / type.BYTES_PER_ELEMENT;
}
