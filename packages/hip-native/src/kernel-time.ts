/** How long a kernel may run, and how to tell it so. */
import { formatDuration } from '@gpu/core';
import type { DeviceInfo } from './device-info.js';
import { warn } from './errors.js';

/** No driver says what its limit is. The shortest that is usual is the two seconds of Windows, and so of WSL. */
const SAFE_UNDER_WATCHDOG_MS = 1000;

/** The longest that a kernel can be trusted to run: a second under a display's watchdog, and otherwise for ever. */
export function safeKernelMs({ modes }: Pick<DeviceInfo, 'modes'>): number {
  return modes?.watchdog ? SAFE_UNDER_WATCHDOG_MS : Infinity;
}

/**
 * What to tell the user before launching a kernel that may run for `ms`, if a watchdog may end it.
 *
 * @param what - Begins the sentence: "The hold may run for ...".
 */
export function watchdogWarning(
  info: Pick<DeviceInfo, 'modes'>,
  what: string,
  ms: number,
): string | undefined {
  if (ms <= safeKernelMs(info)) return undefined;
  return (
    `${what} may run for ${formatDuration(ms)}, but this GPU has a display's watchdog, which ends ` +
    "a kernel after a few seconds, and all of the process's GPU work with it. Use a GPU that drives no display."
  );
}

const warned = new WeakSet<DeviceInfo>();

/**
 * A duration as ticks of the kernels' `gpu::clock()`, rounded up, for a `u64` parameter. If a watchdog may end a
 * kernel of that length, this emits a `GpuWarning`, once for each device.
 *
 * @param options - `announced` says that the caller has already shown the {@link watchdogWarning}.
 */
export function ticksOf(
  { info }: { readonly info: DeviceInfo },
  ms: number,
  options: { readonly announced?: boolean } = {},
): bigint {
  const warning = !options.announced && !warned.has(info) && watchdogWarning(info, 'A kernel', ms);
  if (warning) {
    warned.add(info);
    warn(warning);
  }
  return BigInt(Math.ceil((ms * info.clockHz) / 1000));
}

/** Ticks of the kernels' `gpu::clock()` as milliseconds. */
export function msOf({ info }: { readonly info: DeviceInfo }, ticks: number | bigint): number {
  return (Number(ticks) * 1000) / info.clockHz;
}
