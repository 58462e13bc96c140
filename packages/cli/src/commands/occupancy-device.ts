import type { Architecture } from '@gpu/occupancy';
import { deviceArchitecture, discoverTopology } from '@gpu/occupancy/device';
import { openChosenDevice } from '../device.js';
import { timeoutMsOf } from '../options.js';
import { warn } from '../output.js';
import type { OccupancyFlags } from './occupancy.js';

/** What `gpu occupancy --device` takes from the GPU. Only clusters need kernels to be run on it. */
export async function measureDevice(
  flags: OccupancyFlags,
): Promise<{ arch: Architecture; units: number; groups?: number[] }> {
  await using device = await openChosenDevice(flags);
  const arch = deviceArchitecture(device);
  // In CU mode a unit is half of one of the device's.
  const units = device.info.units * (arch.rdna && flags.cuMode ? 2 : 1);
  if (!flags.cluster) return { arch, units };
  const topology = await discoverTopology(device, { timeoutMs: timeoutMsOf(flags) });
  if (topology.units.length < device.info.units) {
    warn(`only ${topology.units.length} of the device's ${device.info.units} units were free to be found`);
  }
  return { arch, units, groups: topology.groups.map((group) => group.length) };
}
