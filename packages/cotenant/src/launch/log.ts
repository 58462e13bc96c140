import { appendFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { accessing } from '@gpu/core/files';

/** The file that scripts watch for `READY`. With no path, it keeps nothing. */
export class Log {
  readonly path: string | undefined;

  /** Empties the file, so that an earlier run's `READY` is not taken for this one's. */
  constructor(path?: string) {
    this.path = path && resolve(path);
    this.#write(writeFileSync, '');
  }

  add(text: string | Uint8Array): void {
    this.#write(appendFileSync, text);
  }

  #write(write: (path: string, text: string | Uint8Array) => void, text: string | Uint8Array): void {
    const { path } = this;
    if (path) accessing('write', path, () => write(path, text));
  }
}
