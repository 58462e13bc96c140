import { getOrCreate } from '@gpu/core';
import type { Kernel } from './kernel.js';
import type { Module } from './module.js';
import type { Signature } from './signature.js';

/** Kernels by name, typed from their signatures. */
export type KernelSet<S extends Readonly<Record<string, Signature>>> = {
  readonly [Name in keyof S]: Kernel<S[Name]>;
};

interface LoadedFile {
  readonly module: Module;
  readonly kernels: Map<string, Kernel>;
}

/** The kernel files that one device has loaded, and the kernels that were looked up in them. */
export class KernelCache {
  readonly #files = new Map<string, Promise<LoadedFile>>();

  async get<S extends Readonly<Record<string, Signature>>>(
    path: string,
    signatures: S,
    load: () => Promise<Module>,
  ): Promise<KernelSet<S>> {
    const { module, kernels } = await this.#file(path, load);
    const entries = Object.entries(signatures).map(([name, signature]) => [
      name,
      getOrCreate(kernels, `${name}(${String(signature)})`, () => module.kernel(name, signature)),
    ]);
    return Object.fromEntries(entries) as KernelSet<S>;
  }

  async #file(path: string, load: () => Promise<Module>): Promise<LoadedFile> {
    // Another caller's load may fail for a reason of its own, such as its signal. This caller then tries for itself.
    for (let pending; (pending = this.#files.get(path));) {
      const file = await pending.catch(() => undefined);
      if (file && !file.module.resource.disposed) return file;
      if (this.#files.get(path) === pending) this.#files.delete(path);
    }
    const file = load().then((module) => ({ module, kernels: new Map<string, Kernel>() }));
    this.#files.set(path, file);
    return file;
  }
}
