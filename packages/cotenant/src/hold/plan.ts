import { GpuError, type Device, type WaitOptions } from '@gpu/hip-native';
import { deviceArchitecture, discoverTopology, kernelOccupancy } from '@gpu/occupancy/device';
import { kernelsOf } from './kernels.js';
import { BLOCK_SIZE, TILE_PAIR_BYTES } from './mailbox.js';
import { chooseUnits } from './placement.js';
import type { HoldRequest } from './request.js';
import { reservation } from './reservation.js';

/** A request, worked out for one device as a launch of the hold kernel. It is plain data. */
export interface HoldPlan extends HoldRequest {
  readonly sharedBytes: number;
  /** How many of the blocks fit on a unit, and the shared memory that they then leave. */
  readonly blocksPerUnit: number;
  readonly leftoverBytes: number;
  /** The blocks that stay. */
  readonly blocks: number;
  /** More than `blocks` where units are chosen: every unit then gets blocks, and those not chosen leave. */
  readonly grid: number;
  readonly chosen: readonly number[];
  /** The size of the buffer that the memory load streams through. */
  readonly loadBytes: number;
}

/** Twice the largest last-level cache, the MI300's. */
const LOAD_BYTES = 512 * 2 ** 20;

const topologies = new WeakMap<Device, number[][]>();

async function groupsOf(device: Device, held: boolean, options: WaitOptions): Promise<number[][]> {
  if (!topologies.has(device)) {
    if (held) {
      throw new GpuError('would-deadlock', "Finding the device's units would wait for those that are held.", {
        remedy: 'Give the first hold a placement too.',
      });
    }
    topologies.set(device, (await discoverTopology(device, options)).groups);
  }
  return topologies.get(device)!;
}

/** @param taken - The units of other holds. */
export async function planHold(
  device: Device,
  request: HoldRequest,
  options: WaitOptions,
  taken: ReadonlySet<number> = new Set(),
): Promise<HoldPlan> {
  const { units, maxOccupancy, load } = request;
  const { info } = device;
  const sharedPerUnit = deviceArchitecture(device).sharedSizes.at(-1)!;
  const sharedBytes = reservation(sharedPerUnit, info.limits.sharedPerBlock, maxOccupancy);
  const kernel = (await kernelsOf(device, options))[load];
  const { blocksPerUnit } = kernelOccupancy(kernel, { blockSize: BLOCK_SIZE, dynamicShared: sharedBytes });
  const blocksPerHeldUnit = maxOccupancy === 1 ? blocksPerUnit : 1;

  // Where two blocks fill a unit, as on RDNA, the dispatcher would put them on two. It goes round the engines.
  const placement = request.placement === 'hardware' && blocksPerHeldUnit > 1 ? 'spread' : request.placement;
  const chosen =
    placement === 'hardware' || units === 0
      ? []
      : chooseUnits(placement, units, await groupsOf(device, taken.size > 0, options), taken);
  const loadBytes = load === 'memory' ? Math.min(LOAD_BYTES, info.memoryBytes / 16) : 0;
  return {
    ...request,
    sharedBytes,
    blocksPerUnit,
    leftoverBytes: sharedPerUnit - blocksPerUnit * (sharedBytes + info.limits.sharedReserved),
    blocks: units * blocksPerHeldUnit,
    grid: (chosen.length > 0 ? info.units : units) * blocksPerHeldUnit,
    chosen,
    loadBytes: Math.ceil(loadBytes / TILE_PAIR_BYTES) * TILE_PAIR_BYTES,
  };
}
