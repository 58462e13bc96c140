import { createRequire } from 'node:module';
import { GpuError, messageOf } from '@gpu/core';
import { nativeFile } from '@gpu/core/files';

/** See native/context.cc. Each call returns the status, whether the device was bound, the returned word, and then the words. */
export interface NativeContext {
  call(fn: number, words: Float64Array, outputs: number, release: number, into: Float64Array): Float64Array;
  callAsync(fn: number, words: Float64Array, outputs: number, release: number): Promise<Float64Array>;
  succeedsWithin(fn: number, handle: number, microseconds: number): boolean;
  own(release: number, handle: number): void;
  disown(release: number, handle: number): void;
}

/** What a call that is made at once writes its result into. Read it before the next such call. */
export const lastResult: Float64Array = new Float64Array(13);

/** The native addon. It checks nothing: a wrong address crashes the process. */
export interface Addon {
  readonly Context: new (bind: number, bindArgument: number, synchronize: number) => NativeContext;
  launcher(frame: number): () => number | undefined;
  open(path: string): number;
  symbol(library: number, name: string): number;
  fileOf(address: number): string;
  readString(address: number): string;
  allocate(bytes: number): number;
  /** The address of the function that frees what `allocate` gave. */
  readonly freeFunction: number;
  view(address: number, bytes: number): ArrayBuffer;
  detach(buffer: ArrayBuffer): void;
  addressOf(array: Uint8Array): number;
  copy(to: Uint8Array, from: Uint8Array, threads: number): void;
  endWithParent(): void;
  forbidsManaged(): boolean;
}

let loaded: Addon | undefined;

/** The addon, if anything has needed it yet. */
export function loadedAddon(): Addon | undefined {
  return loaded;
}

let unbound: NativeContext | undefined;

/** For plain C calls. It is shared, since each context that is made leaves an exit handler behind. */
export function unboundContext(): NativeContext {
  return (unbound ??= new (addon().Context)(0, 0, 0));
}

/** The addon, loaded at first use. */
export function addon(): Addon {
  if (loaded) return loaded;
  try {
    return (loaded = createRequire(import.meta.url)(nativeFile(import.meta.url, 'gpu.node')) as Addon);
  } catch (cause) {
    throw new GpuError('no-addon', `The native addon did not load on ${process.platform}-${process.arch}.`, {
      cause,
      log: messageOf(cause),
      remedy:
        'Packages carry it for Linux on x86-64 with glibc 2.28 or newer, and for the same on arm64, in the ' +
        'optional dependency @gpu/native-linux-x64 or -arm64. Install again on this machine, without leaving ' +
        'optional dependencies out. On other Linux systems, build from a clone with `npm run build`. ' +
        '`gpu occupancy`, `report`, `compare` and `fleet merge` work without it.',
    });
  }
}
