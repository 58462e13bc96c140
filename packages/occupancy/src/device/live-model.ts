import { getOrCreate } from '@gpu/core';
import type { Device, DeviceInfo, Kernel } from '@gpu/hip-native';
import type { Architecture } from '../model/architectures.js';
import { architectureFromLimits } from '../model/device-limits.js';
import { type Occupancy, occupancy } from '../model/occupancy.js';
import type { OccupancyQuery } from '../model/query.js';

const architectures = new WeakMap<DeviceInfo, Architecture>();

/**
 * The limits of one of the device's units, to give as a query's `arch`. For an architecture that the model does
 * not know, they are the runtime's. On RDNA they are the whole WGP's, where HIP reports half of its LDS.
 */
export function deviceArchitecture({ info }: Pick<Device, 'info'>): Architecture {
  return getOrCreate(architectures, info, () =>
    architectureFromLimits({
      ...info.limits,
      arch: info.arch,
      waveSize: info.waveSize,
      clusters: info.capabilities.clusterLaunch,
    }),
  );
}

/** The most shared memory that the model gives one of the device's units. */
export function sharedOfUnit(device: Pick<Device, 'info'>): number {
  return deviceArchitecture(device).sharedSizes.at(-1)!;
}

/** A launch of a loaded kernel. No runtime reports barriers, SGPRs or CU mode: `readKernels` gives those. */
export type KernelLaunch = Pick<OccupancyQuery, 'blockSize'> & Partial<Omit<OccupancyQuery, 'arch'>>;

/** A query with a device's own limits. */
export interface DeviceQuery extends OccupancyQuery {
  arch: Architecture;
}

/** The query for a loaded kernel, with its device's limits and the resources that the runtime reports for it. */
export function kernelQuery(
  kernel: Pick<Kernel, 'device' | 'attributes'>,
  launch: KernelLaunch,
): DeviceQuery {
  const { registers, staticShared, maxDynamicShared, maxBlockSize } = kernel.attributes();
  const arch = deviceArchitecture(kernel.device);
  return { registers, staticShared, maxDynamicShared, maxBlockSize, ...launch, arch };
}

/** The model's answer for a loaded kernel. `kernel.maxActiveBlocks` is the runtime's, which on AMD can be wrong. */
export function kernelOccupancy(
  kernel: Pick<Kernel, 'device' | 'attributes'>,
  launch: KernelLaunch,
): Occupancy {
  return occupancy(kernelQuery(kernel, launch));
}
