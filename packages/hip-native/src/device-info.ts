import { readFileSync } from 'node:fs';
import type { Backend, Runtime } from './backend.js';
import { fromCString } from './driver/caller.js';
import { deviceAttributes, hipProperties, valueOf } from './driver/constants.js';
import type { Driver } from './driver/driver.js';
import { hipUuid, withWgpShared } from './driver/hip-device.js';
import { managedIsBanned } from './managed-ban.js';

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

/** A device, as plain data. A unit is an SM, a CU, or on RDNA a WGP. */
export interface DeviceInfo {
  /** Its position among the visible devices of its back end. */
  readonly index: number;
  readonly backend: Backend;
  /** Whose rules the runtime follows. The emulator follows AMD's. */
  readonly vendor: 'amd' | 'nvidia';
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
}

type VendorFacts = Pick<
  DeviceInfo,
  'vendor' | 'target' | 'clockHz' | 'uuid' | 'driverVersion' | 'runtimeVersion'
> & {
  readonly clusterLaunch: boolean;
};

function attributeOf(driver: Driver, handle: number, name: keyof typeof deviceAttributes): number {
  const attribute = valueOf(deviceAttributes[name], driver.api);
  return attribute === undefined ? 0 : driver.call('deviceAttribute', attribute, handle)[0];
}

function uuidOf(driver: Driver, handle: number): Buffer {
  const uuid = Buffer.alloc(16);
  driver.call('deviceUuid', uuid, handle);
  return uuid;
}

function cudaFacts(driver: Driver, handle: number): VendorFacts {
  const [version] = driver.call('driverVersion');
  const runtimeVersion = `${Math.floor(version / 1000)}.${(version % 1000) / 10}`;
  const uuid = uuidOf(driver, handle).toString('hex');
  return {
    vendor: 'nvidia',
    target: `sm_${attributeOf(driver, handle, 'major')}${attributeOf(driver, handle, 'minor')}`,
    clockHz: 1e9,
    uuid: `GPU-${uuid.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')}`,
    // The API gives only the CUDA version; the driver's own is in its library's name.
    driverVersion: /\.so\.(\d{3}[.\d]+)$/.exec(driver.library.path)?.[1] ?? runtimeVersion,
    runtimeVersion,
    clusterLaunch: attributeOf(driver, handle, 'clusterLaunch') !== 0,
  };
}

function hipVersion(version: number): string {
  return `${Math.floor(version / 1e7)}.${Math.floor(version / 1e5) % 100}.${version % 1e5}`;
}

function amdgpuVersion(): string | undefined {
  try {
    return readFileSync('/sys/module/amdgpu/version', 'utf8').trim();
  } catch {
    // The module in the mainline kernel has no version of its own.
    return undefined;
  }
}

function hipFacts(driver: Driver, handle: number): VendorFacts {
  const properties = Buffer.alloc(hipProperties.size);
  driver.call('deviceProperties', properties, handle);
  return {
    vendor: 'amd',
    target: fromCString(properties.subarray(hipProperties.gcnArchName)),
    clockHz: attributeOf(driver, handle, 'wallClockKhz') * 1000,
    uuid: hipUuid(uuidOf(driver, handle)),
    driverVersion: (!driver.emulated && amdgpuVersion()) || hipVersion(driver.call('driverVersion')[0]),
    runtimeVersion: hipVersion(driver.call('runtimeVersion')[0]),
    clusterLaunch:
      properties.readInt32LE(hipProperties.clusterLaunch) !== 0 && driver.library.has('occupancyClusters'),
  };
}

/** Asks the runtime about a device, without making a context on it. */
export function describeDevice({ backend, driver }: Runtime, index: number): DeviceInfo {
  const [handle] = driver.call('deviceGet', index);
  const count = (name: keyof typeof deviceAttributes): number => attributeOf(driver, handle, name);
  const has = (name: keyof typeof deviceAttributes): boolean => count(name) !== 0;
  const label = (call: 'deviceName' | 'devicePciBusId'): string => {
    const bytes = new Uint8Array(256);
    driver.call(call, bytes, bytes.length, handle);
    return fromCString(bytes);
  };
  const { clusterLaunch, ...facts } = (driver.api === 'cuda' ? cudaFacts : hipFacts)(driver, handle);
  const arch = facts.target.split(':')[0]!;
  return Object.freeze({
    index,
    backend,
    emulated: driver.emulated,
    name: label('deviceName'),
    arch,
    ...facts,
    units: count('units'),
    waveSize: count('waveSize'),
    memoryBytes: driver.call('deviceMemory', handle)[0],
    pciBusId: label('devicePciBusId'),
    limits: Object.freeze(
      withWgpShared(arch, {
        threadsPerBlock: count('threadsPerBlock'),
        threadsPerUnit: count('threadsPerUnit'),
        blocksPerUnit: count('blocksPerUnit'),
        registersPerUnit: count('registersPerUnit'),
        sharedPerBlock: count('sharedPerBlock'),
        sharedPerUnit: count('sharedPerUnit'),
        sharedReserved: count('sharedReserved'),
      }),
    ),
    capabilities: Object.freeze({
      cooperativeLaunch: has('cooperativeLaunch'),
      clusterLaunch,
      integrated: has('integrated'),
      mappedMemory: has('mappedMemory'),
      managedMemory: has('managedMemory'),
      managedForbidden: !driver.emulated && managedIsBanned(),
      concurrentManagedAccess: has('concurrentManagedAccess'),
      directManagedAccessFromHost: has('directManagedAccessFromHost'),
      pageableAccess: has('pageableAccess'),
      pageableAccessUsesHostPageTables: has('pageableAccessUsesHostPageTables'),
    }),
  });
}
