import { distinct } from '@gpu/core';
import { ticksOf, type Device, type Stream, type WaitOptions } from '@gpu/hip-native';
import { freeIn, kernelOccupancy, knownTopology } from '@gpu/occupancy/device';
import { kernelsOf } from './kernels.js';

const STAY_MS = 0.2;
const NAP_NS = 50_000;

/** The least shared memory that every architecture must find room for. */
export const SOME_SHARED_BYTES = 1024;

/**
 * The ids of the units that a kernel gets onto. Each pool is dealt more blocks than its free units can hold at
 * once, so a dispatcher that could use another unit does. Every pool must have a free unit.
 */
export async function visitUnits(
  device: Device,
  { sharedBytes, held = [], stream }: { sharedBytes: number; held?: readonly number[]; stream?: Stream },
  options: WaitOptions = {},
): Promise<number[]> {
  const { visit } = await kernelsOf(device, options);
  const { units, waveSize } = device.info;
  const { blocksPerUnit } = kernelOccupancy(visit, { blockSize: waveSize, dynamicShared: sharedBytes });
  const blocksFor = (size: number, free: number): number => free * blocksPerUnit + size;
  const wanted = knownTopology(device)?.pools.map((pool) =>
    blocksFor(pool.length, freeIn(pool, new Set(held))),
  ) ?? [blocksFor(units, units - held.length)];
  const grid = wanted.length * Math.max(...wanted);
  using visited = await device.alloc(4 * grid, options);
  visit.launch(
    { grid, block: waveSize, dynamicShared: sharedBytes, stream },
    visited,
    ticksOf(device, STAY_MS),
    NAP_NS,
  );
  return distinct(await visited.readAs(Uint32Array, { ...options, stream }));
}
