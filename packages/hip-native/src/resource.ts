import { setImmediate } from 'node:timers';
import { GpuError } from '@gpu/core';
import type { Context } from './context.js';
import { invalid } from './validate.js';

const collected = new FinalizationRegistry<Resource>((resource) => resource.dispose());
/** How many new resources wait, at most, to be registered together. */
const YOUNG_RESOURCES = 256;

/**
 * The lifetime of one driver object. It is apart from the handle that users hold, so that it can be disposed
 * when that handle is collected; for the same reason `release` must not refer to the handle.
 */
export class Resource {
  static readonly #young: Resource[] = [];
  static #scheduled = false;

  disposed = false;
  #disposing = false;
  #children: Set<Resource> | undefined;
  /** Held only until it is registered. */
  #handle: object | undefined;

  constructor(
    readonly context: Context,
    /** What errors call it. */
    readonly label: string,
    private readonly parent: Resource | undefined,
    private readonly release: () => void,
  ) {
    // The parent may have been disposed while this was being acquired.
    if (parent?.disposed) {
      this.dispose();
      parent.assertLive();
    }
    if (parent) (parent.#children ??= new Set()).add(this);
  }

  child(label: string, release: () => void): Resource {
    return new Resource(this.context, label, this, release);
  }

  /**
   * Disposes of this once `handle` is unreachable. Registering it costs more than a pool's allocation, so that is put
   * off to the next turn of the event loop, by which most such memory has been disposed of.
   */
  tiedTo(handle: object): this {
    this.#handle = handle;
    if (Resource.#young.push(this) >= YOUNG_RESOURCES) Resource.#registerYoung();
    if (!Resource.#scheduled) setImmediate(Resource.#registerLater).unref();
    Resource.#scheduled = true;
    return this;
  }

  static #registerLater(this: void): void {
    Resource.#scheduled = false;
    Resource.#registerYoung();
  }

  static #registerYoung(): void {
    for (const resource of Resource.#young.splice(0)) {
      if (!resource.disposed) collected.register(resource.#handle!, resource, resource);
      resource.#handle = undefined;
    }
  }

  assertLive(): void {
    if (this.disposed) throw new GpuError('disposed', `This ${this.label} has been disposed.`);
  }

  /** The context, for a call on behalf of this resource. */
  live(): Context {
    if (this.disposed) this.assertLive();
    return this.context;
  }

  /** Checks that an argument's resource can be used in a call on `context`. */
  assertUsableOn(context: Context, name: string): void {
    if (this.disposed || this.context !== context) this.#refuseUseOn(context, name);
  }

  #refuseUseOn(context: Context, name: string): never {
    this.assertLive();
    throw invalid(
      name,
      `of device ${context.info.index}`,
      `${this.label} of device ${this.context.info.index}`,
    );
  }

  /** Disposes of the children, newest first, and then of this. */
  dispose(): void {
    if (this.#disposing) return;
    this.#disposing = true;
    if (this.#children) for (const child of [...this.#children].reverse()) child.dispose();
    this.disposed = true;
    if (this.parent) this.parent.#children?.delete(this);
    if (!this.#handle) collected.unregister(this);
    this.release();
  }
}
