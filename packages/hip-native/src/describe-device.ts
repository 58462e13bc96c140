import { GpuError } from '@gpu/core';
import { readSystemFile } from '@gpu/core/files';
import type { Runtime } from './backend.js';
import type { DeviceInfo } from './device-info.js';
import { fromCString } from './driver/caller.js';
import {
  COMPUTE_MODES,
  DEVICE_ATTRIBUTES,
  HIP_PROPERTIES,
  OPTIONAL_ATTRIBUTES,
  valueOf,
  type Mapped,
} from './driver/constants.js';
import type { Driver } from './driver/driver.js';
import { hipUuid, withWgpShared } from './driver/hip-device.js';
import { managedIsBanned } from './managed-ban.js';
import { amdPartitions, type DeviceModes } from './modes.js';

const ATTRIBUTES = { ...DEVICE_ATTRIBUTES, ...OPTIONAL_ATTRIBUTES };

/** The variables that change the units, queues or paging that a process gets. */
const RUNTIME_SETTINGS = {
  hip: /^(HSA_(CU_MASK|COOP_CU_COUNT|XNACK|OVERRIDE_GFX_VERSION)|ROC_GLOBAL_CU_MASK|GPU_(ENABLE_WGP_MODE|MAX_HW_QUEUES))$/,
  cuda: /^CUDA_(MPS_ACTIVE_THREAD_PERCENTAGE|DEVICE_MAX_CONNECTIONS|LAUNCH_BLOCKING|MODULE_LOADING)$/,
};

/** How the emulator differs from a GPU. */
const EMULATOR_FACTS = {
  privateToProcess: true,
  memoryFromHost: true,
  exactFreeMemory: true,
  managedCannotHang: true,
  virtualClock: true,
} as const;

/** What the runtime says of a device in the same way for both vendors. */
interface Answers {
  readonly handle: number;
  readonly name: string;
  readonly pciBusId: string;
  readonly uuid: Buffer;
  /** An attribute's value, or 0 where the runtime has no such attribute. */
  readonly count: (attribute: keyof typeof ATTRIBUTES) => number;
}

type VendorFacts = Pick<
  DeviceInfo,
  'vendor' | 'target' | 'clockHz' | 'uuid' | 'driverVersion' | 'runtimeVersion' | 'modes'
> & {
  readonly clusterLaunch: boolean;
};

function askAttributes(driver: Driver, handle: number): Record<string, number> {
  const answers: Record<string, number> = {};
  for (const [key, mapped] of Object.entries<Mapped>(ATTRIBUTES)) {
    const constant = mapped[driver.api];
    try {
      if (constant) answers[constant[0]] = driver.call('deviceAttribute', constant[1], handle)[0];
    } catch (error) {
      if (!(key in OPTIONAL_ATTRIBUTES && error instanceof GpuError && error.code === 'invalid-value'))
        throw error;
    }
  }
  return answers;
}

function cudaFacts(driver: Driver, { name, uuid, count }: Answers): VendorFacts {
  const [version] = driver.call('driverVersion');
  const runtimeVersion = `${Math.floor(version / 1000)}.${(version % 1000) / 10}`;
  // No attribute tells a MIG slice from a whole GPU, but the driver adds the slice's profile to its name.
  const mig = / MIG (\d+[cg]\.\S+)/.exec(name)?.[1];
  return {
    vendor: 'nvidia',
    target: `sm_${count('major')}${count('minor')}`,
    clockHz: 1e9,
    uuid: `${mig ? 'MIG' : 'GPU'}-${uuid.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')}`,
    // The API gives only the CUDA version; the driver's own is in its library's name.
    driverVersion: /\.so\.(\d{3}[.\d]+)$/.exec(driver.library.path)?.[1] ?? runtimeVersion,
    runtimeVersion,
    clusterLaunch: count('clusterLaunch') !== 0,
    modes: { mig, mps: count('mps') !== 0 },
  };
}

function hipVersion(version: number): string {
  return `${Math.floor(version / 1e7)}.${Math.floor(version / 1e5) % 100}.${version % 1e5}`;
}

function hipFacts(driver: Driver, { handle, pciBusId, uuid, count }: Answers): VendorFacts {
  const properties = Buffer.alloc(HIP_PROPERTIES.size);
  driver.call('deviceProperties', properties, handle);
  const onAmdgpu = !driver.emulated;
  return {
    vendor: 'amd',
    target: fromCString(properties.subarray(HIP_PROPERTIES.gcnArchName)),
    clockHz: count('wallClockKhz') * 1000,
    uuid: hipUuid(uuid),
    // The module in the mainline kernel has no version of its own.
    driverVersion:
      (onAmdgpu && readSystemFile('/sys/module/amdgpu/version').trim()) ||
      hipVersion(driver.call('driverVersion')[0]),
    runtimeVersion: hipVersion(driver.call('runtimeVersion')[0]),
    clusterLaunch:
      properties.readInt32LE(HIP_PROPERTIES.clusterLaunch) !== 0 && driver.library.has('occupancyClusters'),
    modes: onAmdgpu ? { ...amdPartitions(pciBusId), cuMask: Boolean(process.env.HSA_CU_MASK) } : {},
  };
}

/** Leaves out the facts that do not hold, so that a device reads the same after it has been stored. */
function thoseThatHold<T extends object>(facts: T): Partial<T> {
  return Object.freeze(Object.fromEntries(Object.entries(facts).filter(([, value]) => value))) as Partial<T>;
}

/** Asks the runtime about a device, without making a context on it. */
export function describeDevice({ backend, driver }: Runtime, index: number): DeviceInfo {
  const { api, emulated } = driver;
  const [handle] = driver.call('deviceGet', index);
  const runtimeAnswers = askAttributes(driver, handle);
  const count: Answers['count'] = (key) => runtimeAnswers[(ATTRIBUTES[key] as Mapped)[api]?.[0] ?? ''] ?? 0;
  const has = (key: keyof typeof ATTRIBUTES): boolean => count(key) !== 0;
  const label = (call: 'deviceName' | 'devicePciBusId'): string => {
    const bytes = new Uint8Array(256);
    driver.call(call, bytes, bytes.length, handle);
    return fromCString(bytes);
  };
  const [name, pciBusId, uuid] = [label('deviceName'), label('devicePciBusId'), Buffer.alloc(16)];
  driver.call('deviceUuid', uuid, handle);
  const answers = { handle, name, pciBusId, uuid, count };
  const { clusterLaunch, modes, ...facts } = (api === 'cuda' ? cudaFacts : hipFacts)(driver, answers);
  const arch = facts.target.split(':')[0]!;
  const computeMode = (['exclusive-process', 'prohibited'] as const).find(
    (mode) => valueOf(COMPUTE_MODES[mode], api) === count('computeMode'),
  );
  const settings = Object.entries(process.env).filter(([variable]) => RUNTIME_SETTINGS[api].test(variable));
  return Object.freeze({
    index,
    backend,
    emulated,
    name,
    arch,
    ...facts,
    units: count('units'),
    waveSize: count('waveSize'),
    memoryBytes: driver.call('deviceMemory', handle)[0],
    pciBusId,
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
      managedForbidden: !emulated && managedIsBanned(),
      concurrentManagedAccess: has('concurrentManagedAccess'),
      directManagedAccessFromHost: has('directManagedAccessFromHost'),
      pageableAccess: has('pageableAccess'),
      pageableAccessUsesHostPageTables: has('pageableAccessUsesHostPageTables'),
    }),
    modes: thoseThatHold<DeviceModes>({ ...modes, computeMode, watchdog: has('watchdog') }),
    ...thoseThatHold({
      dieCount: count('dies'),
      peakClockHz: count('peakClockKhz') * 1000,
      // Data moves on both edges of the clock that CUDA states.
      peakMemoryBytesPerSecond: (2 * count('memoryClockKhz') * 1000 * count('memoryBusBits')) / 8,
      // Under MPS the one process is its server, which any number of clients share.
      singleProcess: computeMode === 'exclusive-process' && !modes?.mps,
      memoryFromHost: has('integrated'),
    }),
    ...(emulated && EMULATOR_FACTS),
    runtimeAnswers: Object.freeze(runtimeAnswers),
    runtimeSettings: Object.freeze(Object.fromEntries(settings) as Record<string, string>),
  });
}
