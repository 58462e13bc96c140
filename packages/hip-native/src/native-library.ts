import { GpuError, messageOf } from '@gpu/core';
import { addon, lastResult, unboundContext } from './addon.js';
import { cString } from './driver/caller.js';
import { requireInteger, requireText } from './validate.js';

/** A vendor's C library that the binding has no table for, such as NVML. */
export interface NativeLibrary {
  /**
   * Calls a function that returns a 32-bit status, and gives that, or undefined if there is no such function. A number is
   * passed as an integer or a handle, and text and bytes by their address. Wrong arguments can crash the process.
   */
  call(symbol: string, ...values: (number | string | Uint8Array)[]): number | undefined;
}

const MOST_ARGUMENTS = 10;

/** Loads a shared library for the rest of the process's life. It throws `not-found` with the loader's reason. */
export function openNativeLibrary(nameOrPath: string): NativeLibrary {
  const native = addon();
  requireText('nameOrPath', nameOrPath);
  let handle: number;
  try {
    handle = native.open(nameOrPath);
  } catch (cause) {
    throw new GpuError('not-found', messageOf(cause), { cause });
  }
  return {
    call(symbol, ...values) {
      requireInteger('the number of arguments', values.length, 0, MOST_ARGUMENTS);
      const address = native.symbol(handle, requireText('symbol', symbol));
      if (address === 0) return undefined;
      const held = values.map((value) => (typeof value === 'string' ? cString(value) : value));
      const words = Float64Array.from(held, (one) => (typeof one === 'number' ? one : native.addressOf(one)));
      const [status] = unboundContext().call(address, words, 0, 0, lastResult);
      // The buffers must stay reachable until the call has returned.
      held.length = 0;
      return status;
    },
  };
}
