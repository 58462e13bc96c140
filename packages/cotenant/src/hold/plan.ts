import { roundDown, roundUp } from '@gpu/core';
import { GpuError, watchdogWarning, type Device, type DeviceInfo, type WaitOptions } from '@gpu/hip-native';
import {
  dealsInTurn,
  deviceTopology,
  kernelOccupancy,
  knownTopology,
  sharedOfUnit,
  stalledPools,
  type Topology,
} from '@gpu/occupancy/device';
import { kernelsOf } from './kernels.js';
import { BLOCK_SIZE, TILE_PAIR_BYTES } from './mailbox.js';
import { chooseUnits } from './placement.js';
import { coveringGrid, mostDealtSafely, type CoveringGrid, type Pools } from './pools.js';
import { DEFAULT_LEASE_MS, type HoldRequest } from './request.js';
import { stallWarning, UNDER_MPS } from './warnings.js';

/** Where a hold's blocks go. With no unit chosen, the grid is just the blocks that stay. */
interface Layout extends CoveringGrid {
  /** Some pool may be left with no free unit. */
  readonly mayStall: boolean;
}

/** A request, worked out for one device as a launch of the hold kernel. It is plain data. */
export interface HoldPlan extends HoldRequest, Layout {
  readonly sharedBytes: number;
  /** How many of the blocks fit on a unit, and the shared memory that they then leave. */
  readonly blocksPerUnit: number;
  readonly leftoverBytes: number;
  /** The blocks that stay. */
  readonly blocks: number;
  /** The size of the buffer that the memory load streams through. */
  readonly loadBytes: number;
  /** It is empty where the device is certainly one pool, and no unit had to be chosen. */
  readonly pools: Pools;
  readonly warnings: readonly string[];
}

/** Twice the largest last-level cache, the MI300's. */
const LOAD_BYTES = 512 * 2 ** 20;

const RESERVATION_STEP_BYTES = 256;

/** The shared memory that each block of a hold reserves, so that at most `maxOccupancy` of them fit on a unit. */
export function reservation(sharedPerUnit: number, sharedPerBlock: number, maxOccupancy: number): number {
  const share = roundDown(sharedPerUnit / maxOccupancy, RESERVATION_STEP_BYTES);
  const tooManyFit = Math.floor(sharedPerUnit / share) > maxOccupancy;
  return Math.min(
    tooManyFit ? share + RESERVATION_STEP_BYTES : share,
    roundDown(sharedPerBlock, RESERVATION_STEP_BYTES),
  );
}

/** @param topology - It may be missing for the `hardware` placement on a device that is one pool. */
export function layOut(
  { units, placement, maxOccupancy }: Pick<HoldRequest, 'units' | 'placement' | 'maxOccupancy'>,
  device: { units: number; blocksPerHeldUnit: number; topology?: Required<Topology> },
  taken: ReadonlySet<number> = new Set(),
): Layout {
  const { topology, blocksPerHeldUnit } = device;
  const mayStall =
    units > (topology ? mostDealtSafely(topology.pools, taken) : device.units - taken.size - 1);
  const dealt = { grid: units * blocksPerHeldUnit, chosen: [], surplus: [], mayStall };
  if (!topology) return dealt;
  if (placement === 'hardware') {
    // Units are chosen where the dispatcher might fill a pool, unless other work hid some of them from the topology.
    // They are also chosen where two blocks fill a unit, as on RDNA, since the dispatcher would put them on two.
    const choosingHelps = mayStall && maxOccupancy === 1 && topology.units.length >= device.units;
    if (!choosingHelps && blocksPerHeldUnit === 1) return dealt;
  }
  const chosen = chooseUnits(placement === 'hardware' ? 'spread' : placement, units, topology, taken);
  return {
    ...coveringGrid(topology.pools, chosen, taken, blocksPerHeldUnit),
    mayStall: stalledPools(topology, [...taken, ...chosen]).length > 0,
  };
}

async function topologyOf(
  device: Device,
  besideHold: boolean,
  options: WaitOptions,
): Promise<Required<Topology>> {
  const topology = besideHold ? knownTopology(device) : await deviceTopology(device, options);
  if (topology) return topology;
  throw new GpuError('would-deadlock', "Finding the device's units would wait for those that are held.", {
    remedy: 'Give the first hold a placement too.',
  });
}

function modeWarnings(info: DeviceInfo, leaseMs: number): string[] {
  // Renewals can stretch a short lease past the watchdog's limit, so every hold is announced.
  const watchdog = watchdogWarning(info, 'The hold', Math.max(leaseMs, DEFAULT_LEASE_MS));
  return [watchdog ?? [], info.modes?.mps ? UNDER_MPS : []].flat();
}

/** @param taken - The units of other holds. */
export async function planHold(
  device: Device,
  request: HoldRequest,
  options: WaitOptions,
  taken: ReadonlySet<number> = new Set(),
): Promise<HoldPlan> {
  const { units, placement, maxOccupancy, load } = request;
  const { info } = device;
  const sharedPerUnit = sharedOfUnit(device);
  const sharedBytes = reservation(sharedPerUnit, info.limits.sharedPerBlock, maxOccupancy);
  const kernel = (await kernelsOf(device, options))[load];
  const { blocksPerUnit } = kernelOccupancy(kernel, { blockSize: BLOCK_SIZE, dynamicShared: sharedBytes });
  const blocksPerHeldUnit = maxOccupancy === 1 ? blocksPerUnit : 1;

  // A partition has no blocks to place.
  const placed = request.method === 'hold' && units > 0;
  const needsTopology = placed && (placement !== 'hardware' || blocksPerHeldUnit > 1 || dealsInTurn(info));
  const topology = needsTopology ? await topologyOf(device, taken.size > 0, options) : undefined;
  const layout = layOut(request, { units: info.units, blocksPerHeldUnit, topology }, taken);
  const pools = topology?.pools ?? [];
  const loadBytes = load === 'memory' ? Math.min(LOAD_BYTES, info.memoryBytes / 16) : 0;
  return {
    ...request,
    ...layout,
    sharedBytes,
    blocksPerUnit,
    leftoverBytes: sharedPerUnit - blocksPerUnit * (sharedBytes + info.limits.sharedReserved),
    blocks: units * blocksPerHeldUnit,
    loadBytes: roundUp(loadBytes, TILE_PAIR_BYTES),
    pools,
    warnings: [
      ...(layout.mayStall ? [stallWarning(request, pools)] : []),
      ...(placed ? modeWarnings(info, request.leaseMs) : []),
    ],
  };
}
