import type { GpuError } from '@gpu/core';
import type { Context } from './context.js';
import type { Float16Format } from './float16.js';
import type { Region } from './memory.js';
import type { TypedArray } from './typed-array.js';
import { invalid } from './validate.js';

/** What a launch takes for each type of parameter. A `Float16Format` takes a number too. */
export interface ScalarValues {
  ptr: Region<'device' | 'mapped' | 'managed'> | null;
  bool: boolean;
  i8: number;
  u8: number;
  i16: number;
  u16: number;
  i32: number;
  u32: number;
  i64: number | bigint;
  u64: number | bigint;
  f32: number;
  f64: number;
}

/** A kernel parameter's type. `bytes:N` is a struct of N bytes, passed by value as a typed array of that size. */
export type ParameterType = keyof ScalarValues | Float16Format | `bytes:${number}`;

/** A kernel's parameters, in order. */
export type Signature = readonly ParameterType[];

/** The arguments that a kernel of that signature takes. */
export type Arguments<S extends Signature> = {
  -readonly [K in keyof S]: ArgumentOf<S[K]>;
};

/** The argument for one parameter. */
export type ArgumentOf<P> = P extends keyof ScalarValues
  ? ScalarValues[P]
  : P extends Float16Format
    ? number
    : TypedArray;

// prettier-ignore
const SCALAR_BYTES: Record<keyof ScalarValues | Float16Format, number> = {
  ptr: 8, bool: 1, i8: 1, u8: 1, i16: 2, u16: 2, i32: 4, u32: 4, i64: 8, u64: 8, f16: 2, bf16: 2, f32: 4, f64: 8,
};

/** Both vendors' limit on a kernel's parameters, on every device that we support. */
export const MAX_PARAMETER_BYTES = 4096;

/** The size of each parameter. */
export function parameterSizes(signature: Signature): number[] {
  if (!Array.isArray(signature)) throw invalid('signature', "an array such as ['ptr', 'i32']", signature);
  const sizes = Array.from(signature, (type: unknown, index) => {
    if (typeof type === 'string' && Object.hasOwn(SCALAR_BYTES, type))
      return SCALAR_BYTES[type as keyof typeof SCALAR_BYTES];
    if (typeof type === 'string' && /^bytes:[1-9]\d*$/.test(type)) return Number(type.slice('bytes:'.length));
    throw invalid(`signature[${index}]`, `one of ${Object.keys(SCALAR_BYTES).join(', ')} or bytes:N`, type);
  });
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (total > MAX_PARAMETER_BYTES)
    throw invalid("the parameters' size", `at most ${MAX_PARAMETER_BYTES} bytes`, total);
  return sizes;
}

/** The kernel's real parameter sizes, where the runtime can tell: CUDA from 12.4, and recent HIP. */
function declaredSizes(context: Context, kernel: number): number[] | undefined {
  if (!context.library.has('functionParameter')) return undefined;
  const sizes: number[] = [];
  for (;;) {
    try {
      sizes.push(context.call('functionParameter', kernel, sizes.length)[1]);
    } catch (error) {
      const { code } = error as GpuError;
      if (code === 'invalid-value') return sizes;
      // A runtime may have the call, and yet not answer it for a module's function.
      if (['invalid-handle', 'invalid-device-function', 'unsupported'].includes(code)) return undefined;
      throw error;
    }
  }
}

/** Refuses a signature whose sizes are not the kernel's. */
export function assertSignature(context: Context, kernel: number, name: string, signature: Signature): void {
  const declared = declaredSizes(context, kernel);
  if (declared && declared.join() !== parameterSizes(signature).join()) {
    throw invalid(`the signature of ${name}`, `parameters of [${declared.join(', ')}] bytes`, signature);
  }
}
