import { invalid, requireInteger, requireObject, requireOneOf, requireTimeout } from '@gpu/core';
import type { Placement } from './placement.js';

/** What a hold's blocks do: sleep, or compete for memory bandwidth as a collective does. */
export type Load = 'idle' | 'memory';

/** How units are taken: by blocks that stay on them, or by the vendor's own means of keeping a program off them. */
export type Method = 'hold' | 'partition';

/** What to hold. */
export interface HoldOptions {
  /** How many units, from 1 to one below the device's. It may be left out where `placement` lists them. */
  readonly units?: number;
  /** The default is `hardware`. */
  readonly placement?: Placement;
  /** The default is `idle`. */
  readonly load?: Load;
  /**
   * From 1 to 64: each block reserves this fraction of a unit's shared memory. Above the default of 1, `units`
   * counts blocks, which may share units with each other and with the workload, and may equal the device's count.
   */
  readonly maxOccupancy?: number;
  /** The blocks leave by themselves when the lease has not been renewed for this long. The default is a minute. */
  readonly leaseMs?: number;
  /** How long the blocks may take to become resident. The default is 30 seconds. */
  readonly readyTimeoutMs?: number;
  /**
   * Is told before the blocks are launched that the program may stall, or that a mode of the GPU matters, and later
   * that the driver has moved them. The default emits a `GpuWarning` on the process.
   */
  readonly onWarning?: (message: string) => void;
}

/** Those options, checked and complete. */
export type HoldRequest = Required<Omit<HoldOptions, 'onWarning'>> & { readonly method: Method };

export const DEFAULT_LEASE_MS = 60_000;

function checkedPlacement(placement: Placement): Placement {
  if (!Array.isArray(placement))
    return requireOneOf('placement', placement, ['hardware', 'packed', 'spread']);
  const ids = Array.from(placement, (unit) => requireInteger('each id in placement', unit));
  if (ids.length > 0 && new Set(ids).size === ids.length) return ids;
  throw invalid('placement', 'a list of one or more different ids', placement);
}

/** Checks all that needs no device. A count of 0 passes, for a baseline. */
export function holdRequest(options: HoldOptions, method: Method = 'hold'): HoldRequest {
  const { onWarning } = requireObject('options', options);
  if (onWarning !== undefined && typeof onWarning !== 'function')
    throw invalid('onWarning', 'a function', onWarning);
  const placement = checkedPlacement(options.placement ?? 'hardware');
  const listed = typeof placement === 'string' ? undefined : placement.length;
  const units = requireInteger('units', options.units ?? listed);
  if (listed !== undefined && units !== listed && units !== 0) {
    throw invalid('units', `the number of ids in placement, ${listed}`, units);
  }
  const maxOccupancy = requireInteger('maxOccupancy', options.maxOccupancy ?? 1, 1, 64);
  if (maxOccupancy > 1 && placement !== 'hardware') {
    throw invalid('placement', 'hardware where maxOccupancy is above 1', placement);
  }
  const load = requireOneOf('load', options.load ?? 'idle', ['idle', 'memory']);
  if (requireOneOf('method', method, ['hold', 'partition']) === 'partition') {
    const why = 'for a partition, which has no blocks and whose units the driver chooses';
    if (placement !== 'hardware') throw invalid('placement', `hardware ${why}`, placement);
    if (load !== 'idle') throw invalid('load', `idle ${why}`, load);
    if (maxOccupancy > 1) throw invalid('maxOccupancy', `1 ${why}`, maxOccupancy);
  }
  return {
    method,
    units,
    placement,
    maxOccupancy,
    load,
    leaseMs: requireTimeout('leaseMs', options.leaseMs ?? DEFAULT_LEASE_MS),
    readyTimeoutMs: requireTimeout('readyTimeoutMs', options.readyTimeoutMs ?? 30_000, 0),
  };
}

/** Refuses a count that would leave the workload no unit. */
export function requireRoom(
  { units, maxOccupancy }: HoldRequest,
  device: { name: string; units: number },
  least = 1,
  taken = 0,
): void {
  const freeUnits = device.units - taken;
  const most = maxOccupancy > 1 ? freeUnits : freeUnits - 1;
  if (units >= least && units <= most) return;
  const code = units > most ? 'too-many-units' : undefined;
  throw invalid(
    'units',
    `an integer from 1 to ${most}, where ${freeUnits} are free on ${device.name}`,
    units,
    code,
  );
}
