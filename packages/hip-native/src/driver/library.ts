import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GpuError } from '@gpu/core';
import { addon } from '../addon.js';
import type { Row } from './calls.js';

/** A column of the driver table. The emulator is opened through HIP's. */
export type Api = 'hip' | 'cuda';

/**
 * AMD's libraries open their compiler, comgr, by a name with a version, but a PyTorch wheel's file has none. Once
 * that file is loaded, the system's loader knows it by the versioned name that it states inside.
 */
function loadComgrBeside(library: string): void {
  const comgr = join(dirname(library), 'libamd_comgr.so');
  if (/\/lib(amdhip64|hiprtc)\.so$/.test(library) && existsSync(comgr)) addon().open(comgr);
}

/** An open shared library, with the symbols of one column of a table. */
export class Library<Table extends Record<string, Row>> {
  /** The file that was loaded, with links resolved. */
  readonly path: string;
  readonly #handle: number;
  readonly #addresses = new Map<keyof Table, number>();

  constructor(
    readonly table: Table,
    readonly api: Api,
    nameOrPath: string,
  ) {
    loadComgrBeside(nameOrPath);
    this.#handle = addon().open(nameOrPath);
    for (const [name, row] of Object.entries(table)) {
      const symbol = row[api];
      const address = symbol === undefined ? 0 : this.lookUp(symbol);
      if (address !== 0) this.#addresses.set(name, address);
      else if (symbol !== undefined && !row.optional?.includes(api)) {
        throw new Error(`${nameOrPath} has no ${symbol}: it is too old, or another kind of library`);
      }
    }
    const [anyAddress = 0] = this.#addresses.values();
    this.path = realpathSync(addon().fileOf(anyAddress));
  }

  /** A symbol's address, or 0. */
  lookUp(symbol: string): number {
    return addon().symbol(this.#handle, symbol);
  }

  has(name: keyof Table): boolean {
    return this.#addresses.has(name);
  }

  symbolOf(name: keyof Table): string {
    return this.table[name]?.[this.api] ?? String(name);
  }

  addressOf(name: keyof Table): number {
    const address = this.#addresses.get(name);
    if (address !== undefined) return address;
    throw new GpuError('unsupported', `${this.path} has no ${this.symbolOf(name)}.`, {
      remedy: 'It needs a newer runtime.',
    });
  }
}
