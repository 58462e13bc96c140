import { GpuError } from '@gpu/core';
import { warn } from './errors.js';

/** Gives one thing back to the driver. */
export type Release = () => void | Promise<unknown>;

const RETRY_MS = 5;

/** Clean-up warns, and never throws. */
export function warnOfRelease(error: unknown): void {
  // A lost context took everything with it, and has said so where it mattered.
  if (!(error instanceof GpuError && error.code === 'context-lost')) warn(error);
}

/**
 * Releases, in order, that wait until the device is idle. A driver's free waits for every running kernel, so
 * made any earlier it would block the event loop, or deadlock beside a kernel that waits for the host.
 */
export class ReleaseQueue {
  #queue: Release[] = [];
  #inFlight = false;
  #retry: NodeJS.Timeout | undefined;

  constructor(private readonly isIdle: () => boolean) {}

  /** A slow release is running off the event loop. */
  get inFlight(): boolean {
    return this.#inFlight;
  }

  add(release: Release): void {
    this.#queue.push(release);
    // While a retry is due the device was busy a moment ago, and asking again for each release is wasteful.
    if (!this.#retry) this.drain();
  }

  /** Releases what can be released now, and says whether that was everything. */
  drain(): boolean {
    clearTimeout(this.#retry);
    this.#retry = undefined;
    if (this.#inFlight) return false;
    if (this.#queue.length > 0 && !this.isIdle()) {
      this.#retry = setTimeout(() => this.drain(), RETRY_MS).unref();
      return false;
    }
    let done = 0;
    while (done < this.#queue.length && !this.#inFlight) this.#run(this.#queue[done++]!);
    this.#queue = this.#queue.slice(done);
    return !this.#inFlight;
  }

  #run(release: Release): void {
    try {
      const slow = release();
      if (!slow) return;
      this.#inFlight = true;
      void slow.catch(warnOfRelease).finally(() => {
        this.#inFlight = false;
        this.drain();
      });
    } catch (error) {
      warnOfRelease(error);
    }
  }
}

/** Runs a release that never waits for the device, so needs no queue. */
export function releaseNow(release: () => void): void {
  try {
    release();
  } catch (error) {
    warnOfRelease(error);
  }
}
