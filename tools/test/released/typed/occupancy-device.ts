import * as today from '@gpu/occupancy/device';
import type { CountOptions, DeviceQuery, KernelLaunch, Residency, Topology } from '@gpu/occupancy/device';
import type { LostEvents, LostOptions, None, Paths, Widened } from './promises.js';
import type { Check } from '@gpu/check';
import { Device } from '@gpu/hip-native';
import type { Kernel } from '@gpu/hip-native';
import { LaunchConfig } from '@gpu/hip-native';
import { WaitOptions } from '@gpu/hip-native';
import type { Architecture } from '@gpu/occupancy';

export const use_checks: Widened<readonly Check[]> = today.checks;
declare const checks: readonly Check[];
import type { ClusterOccupancy } from '@gpu/occupancy';
import type { ClusterQuery } from '@gpu/occupancy';

type FieldsCountOptions = None<Exclude<Paths<ReleasedCountOptions>, Paths<CountOptions>>>;
interface ReleasedCountOptions extends WaitOptions {
    readonly deadlineMs?: number;
    readonly quietMs?: number;
}
export const makeCountOptions = (value: ReleasedCountOptions): CountOptions => value;
export const readCountOptions = (value: CountOptions): ReleasedCountOptions | Widened<ReleasedCountOptions> => value;

export const use_countResident: (device: Device, launch: LaunchConfig, options?: CountOptions) => Promise<Residency> = today.countResident;
type Options_countResident = None<LostOptions<(device: Device, launch: LaunchConfig, options?: CountOptions) => Promise<Residency>, typeof today.countResident>>;

export const use_deviceArchitecture: (input: Pick<Device, 'info'>) => Architecture = today.deviceArchitecture;
type Options_deviceArchitecture = None<LostOptions<(input: Pick<Device, 'info'>) => Architecture, typeof today.deviceArchitecture>>;

type FieldsDeviceQuery = None<Exclude<Paths<ReleasedDeviceQuery>, Paths<DeviceQuery>>>;
interface ReleasedDeviceQuery extends OccupancyQuery {
    arch: Architecture;
}
export const makeDeviceQuery = (value: ReleasedDeviceQuery): DeviceQuery => value;
export const readDeviceQuery = (value: DeviceQuery): ReleasedDeviceQuery | Widened<ReleasedDeviceQuery> => value;

export const use_discoverTopology: (device: Device, options?: CountOptions) => Promise<Topology> = today.discoverTopology;
type Options_discoverTopology = None<LostOptions<(device: Device, options?: CountOptions) => Promise<Topology>, typeof today.discoverTopology>>;
import type { Extent } from '@gpu/occupancy';

export const use_kernelClusterOccupancy: (kernel: Pick<Kernel, 'device' | 'attributes'>, launch: KernelLaunch & Pick<ClusterQuery, 'clusterSize' | 'gridSize' | 'requiredClusterSize' | 'nonPortable'>, options?: CountOptions) => Promise<ClusterOccupancy> = today.kernelClusterOccupancy;
type Options_kernelClusterOccupancy = None<LostOptions<(kernel: Pick<Kernel, 'device' | 'attributes'>, launch: KernelLaunch & Pick<ClusterQuery, 'clusterSize' | 'gridSize' | 'requiredClusterSize' | 'nonPortable'>, options?: CountOptions) => Promise<ClusterOccupancy>, typeof today.kernelClusterOccupancy>>;

type FieldsKernelLaunch = None<Exclude<Paths<ReleasedKernelLaunch>, Paths<KernelLaunch>>>;
type ReleasedKernelLaunch = Pick<OccupancyQuery, 'blockSize'> & Partial<Omit<OccupancyQuery, 'arch'>>;
export const makeKernelLaunch = (value: ReleasedKernelLaunch): KernelLaunch => value;

export const use_kernelOccupancy: (kernel: Pick<Kernel, 'device' | 'attributes'>, launch: KernelLaunch) => Occupancy = today.kernelOccupancy;
type Options_kernelOccupancy = None<LostOptions<(kernel: Pick<Kernel, 'device' | 'attributes'>, launch: KernelLaunch) => Occupancy, typeof today.kernelOccupancy>>;

export const use_kernelQuery: (kernel: Pick<Kernel, 'device' | 'attributes'>, launch: KernelLaunch) => DeviceQuery = today.kernelQuery;
type Options_kernelQuery = None<LostOptions<(kernel: Pick<Kernel, 'device' | 'attributes'>, launch: KernelLaunch) => DeviceQuery, typeof today.kernelQuery>>;
import type { Limiter } from '@gpu/occupancy';
import type { NextLevel } from '@gpu/occupancy';
import type { Occupancy } from '@gpu/occupancy';
import type { OccupancyQuery } from '@gpu/occupancy';

type FieldsResidency = None<Exclude<Paths<ReleasedResidency>, Paths<Residency>>>;
interface ReleasedResidency {
    blocks: number;
    complete: boolean;
    interrupted: boolean;
    timedOut: boolean;
    unitOfBlock: number[];
}
export const readResidency = (value: Residency): ReleasedResidency | Widened<ReleasedResidency> => value;

type FieldsTopology = None<Exclude<Paths<ReleasedTopology>, Paths<Topology>>>;
interface ReleasedTopology {
    groups: number[][];
    source: 'clusters' | 'unit-ids' | 'none';
    units: number[];
}
export const readTopology = (value: Topology): ReleasedTopology | Widened<ReleasedTopology> => value;
