import type { Backend } from './driver/backends.js';
import type { DeviceModes } from './modes.js';

/** What one block and one unit can hold, as the runtime reports it. Sizes are in bytes. */
export interface DeviceLimits {
  readonly threadsPerBlock: number;
  readonly threadsPerUnit: number;
  /** On AMD do not rely on this: HIP 6.3 says 2 for gfx942, which holds 32. */
  readonly blocksPerUnit: number;
  /** On AMD do not rely on this: HIP 6.3 says 65,536 for gfx942, which has twice that. */
  readonly registersPerUnit: number;
  /** Static and dynamic together. Kernels are opted in to all of it. */
  readonly sharedPerBlock: number;
  /** On RDNA it is the WGP's, and so twice what one block may have. */
  readonly sharedPerUnit: number;
  /** What the system takes for each block beyond what the kernel asks. */
  readonly sharedReserved: number;
}

/** What a device and its runtime can do. */
export interface DeviceCapabilities {
  readonly cooperativeLaunch: boolean;
  readonly clusterLaunch: boolean;
  /** The device shares its memory with the host, as an APU does. */
  readonly integrated: boolean;
  readonly mappedMemory: boolean;
  readonly managedMemory: boolean;
  /** `GPU_SDK_FORBID_MANAGED` is set and this is a real GPU, so managed memory is refused. */
  readonly managedForbidden: boolean;
  readonly concurrentManagedAccess: boolean;
  readonly directManagedAccessFromHost: boolean;
  readonly pageableAccess: boolean;
  readonly pageableAccessUsesHostPageTables: boolean;
}

/**
 * A device, as plain data. A unit is an SM, a CU, or on RDNA a WGP. Where an optional fact is absent, the device
 * is like an ordinary GPU in that respect.
 */
export interface DeviceInfo {
  /** Its position among the visible devices of its back end. */
  readonly index: number;
  readonly backend: Backend;
  /** Whose rules the runtime follows. The emulator follows AMD's. */
  readonly vendor: 'amd' | 'nvidia';
  /** This is for labels. What code must do differently follows from the other facts. */
  readonly emulated: boolean;
  readonly name: string;
  /** Such as `sm_90` or `gfx942`. */
  readonly arch: string;
  /** The architecture with its features, as a compiler takes it: `gfx942:sramecc+:xnack-`. */
  readonly target: string;
  readonly units: number;
  readonly waveSize: number;
  readonly memoryBytes: number;
  /** Ticks a second of the kernels' `gpu::clock()`. */
  readonly clockHz: number;
  /** It may repeat on AMD: a GPU with no serial number says `GPU-XX`. */
  readonly uuid: string;
  readonly pciBusId: string;
  readonly driverVersion: string;
  readonly runtimeVersion: string;
  readonly limits: DeviceLimits;
  readonly capabilities: DeviceCapabilities;
  readonly modes?: DeviceModes;
  /** How many dies its units are on. Only HIP 7 and later say. */
  readonly dieCount?: number;
  /** The clock that the runtime states for its units. Only CUDA is asked. A GPU may boost above it. */
  readonly peakClockHz?: number;
  /** What its memory's clock and bus allow. Only CUDA says, since on AMD it depends on the type of memory. */
  readonly peakMemoryBytesPerSecond?: number;
  /** While one process has it open, no other can open it. */
  readonly singleProcess?: boolean;
  /** Each process has a copy of the device to itself, so processes do not compete for its units or its memory. */
  readonly privateToProcess?: boolean;
  /** Its memory is taken from the host's. */
  readonly memoryFromHost?: boolean;
  /** Its free memory changes only by what is allocated. A vendor's runtime also takes some for itself. */
  readonly exactFreeMemory?: boolean;
  /** Asking for more managed memory than is free cannot hang it. */
  readonly managedCannotHang?: boolean;
  /** The time that its kernels see is simulated, and says nothing about speed. */
  readonly virtualClock?: boolean;
  /** Each attribute as the runtime gave it, under the vendor's name for it, before any correction of ours. */
  readonly runtimeAnswers?: Readonly<Record<string, number>>;
  /** The environment variables that are set and change how the vendor's runtime schedules work. */
  readonly runtimeSettings?: Readonly<Record<string, string>>;
}
