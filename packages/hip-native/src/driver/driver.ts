import type { GpuError } from '@gpu/core';
import { addon } from '../addon.js';
import { Caller } from './caller.js';
import { DRIVER_CALLS } from './calls.js';
import { Library, type Api } from './library.js';
import { knownStatusName, statusError } from './statuses.js';

export type DriverCalls = typeof DRIVER_CALLS;

/** A vendor's runtime or the emulator, for the calls that need no device bound. */
export class Driver extends Caller<DriverCalls> {
  readonly api: Api;
  /** The library says so itself, whichever back end or path it was opened by. */
  readonly emulated: boolean;

  constructor(api: Api, nameOrPath: string) {
    super(new Library(DRIVER_CALLS, api, nameOrPath), (call, status): GpuError => {
      return statusError(api, call, status, this.#statusName(status));
    });
    this.api = api;
    this.emulated = this.library.lookUp('gpuEmulatorVersion') !== 0;
  }

  #statusName(status: number): string {
    const quiet = new Caller(
      this.library,
      (call, failure) => statusError(this.api, call, failure, ''),
      this.native,
    );
    try {
      return addon().readString(quiet.call('statusName', status)[0]);
    } catch {
      // The stub library, for one, cannot even name its own status.
      return knownStatusName(this.api, status) ?? 'an unknown status';
    }
  }
}
