import { ticksOf, type Device, type WaitOptions } from '@gpu/hip-native';
import { kernelOccupancy } from '@gpu/occupancy/device';
import { kernelsOf } from './kernels.js';
import { distinct } from './placement.js';

const STAY_MS = 0.2;
const NAP_NS = 50_000;

/** The least shared memory that every architecture must find room for. */
export const SOME_SHARED_BYTES = 1024;

/**
 * The ids of the units that a kernel gets onto. Its grid is more than `freeUnits` can hold at once, so a
 * dispatcher that could use another unit does.
 */
export async function visitUnits(
  device: Device,
  { sharedBytes, freeUnits }: { sharedBytes: number; freeUnits: number },
  options: WaitOptions = {},
): Promise<number[]> {
  const { visit } = await kernelsOf(device, options);
  const { units, waveSize } = device.info;
  const { blocksPerUnit } = kernelOccupancy(visit, { blockSize: waveSize, dynamicShared: sharedBytes });
  const grid = freeUnits * blocksPerUnit + units;
  using visited = await device.alloc(4 * grid, options);
  visit.launch(
    { grid, block: waveSize, dynamicShared: sharedBytes },
    visited,
    ticksOf(device, STAY_MS),
    NAP_NS,
  );
  return distinct(await visited.readAs(Uint32Array, options));
}
