/**
 * The vendors' numbers and struct layouts. Each number stands beside the name that it has in the vendor's
 * header, so that the ABI test can hold the two against each other.
 */

export type Constant = readonly [name: string, value: number];

/** One constant in both vendors' terms; absent where a vendor has none. */
export interface Mapped {
  readonly hip?: Constant;
  readonly cuda?: Constant;
}

// prettier-ignore
export const DEVICE_ATTRIBUTES = {
  units: { hip: ['hipDeviceAttributeMultiprocessorCount', 63], cuda: ['CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT', 16] },
  waveSize: { hip: ['hipDeviceAttributeWarpSize', 87], cuda: ['CU_DEVICE_ATTRIBUTE_WARP_SIZE', 10] },
  major: { cuda: ['CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR', 75] },
  minor: { cuda: ['CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR', 76] },
  threadsPerBlock: { hip: ['hipDeviceAttributeMaxThreadsPerBlock', 56], cuda: ['CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK', 1] },
  threadsPerUnit: { hip: ['hipDeviceAttributeMaxThreadsPerMultiProcessor', 57], cuda: ['CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR', 39] },
  blocksPerUnit: { hip: ['hipDeviceAttributeMaxBlocksPerMultiProcessor', 25], cuda: ['CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR', 106] },
  registersPerUnit: { hip: ['hipDeviceAttributeMaxRegistersPerMultiprocessor', 72], cuda: ['CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR', 82] },
  sharedPerBlock: { hip: ['hipDeviceAttributeMaxSharedMemoryPerBlock', 74], cuda: ['CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN', 97] },
  sharedPerUnit: { hip: ['hipDeviceAttributeMaxSharedMemoryPerMultiprocessor', 10002], cuda: ['CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR', 81] },
  sharedReserved: { cuda: ['CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK', 111] },
  wallClockKhz: { hip: ['hipDeviceAttributeWallClockRate', 10017] },
  cooperativeLaunch: { hip: ['hipDeviceAttributeCooperativeLaunch', 10], cuda: ['CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH', 95] },
  clusterLaunch: { cuda: ['CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH', 120] },
  integrated: { hip: ['hipDeviceAttributeIntegrated', 16], cuda: ['CU_DEVICE_ATTRIBUTE_INTEGRATED', 18] },
  mappedMemory: { hip: ['hipDeviceAttributeCanMapHostMemory', 3], cuda: ['CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY', 19] },
  managedMemory: { hip: ['hipDeviceAttributeManagedMemory', 24], cuda: ['CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY', 83] },
  concurrentManagedAccess: { hip: ['hipDeviceAttributeConcurrentManagedAccess', 9], cuda: ['CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS', 89] },
  directManagedAccessFromHost: { hip: ['hipDeviceAttributeDirectManagedMemAccessFromHost', 13], cuda: ['CU_DEVICE_ATTRIBUTE_DIRECT_MANAGED_MEM_ACCESS_FROM_HOST', 101] },
  pageableAccess: { hip: ['hipDeviceAttributePageableMemoryAccess', 65], cuda: ['CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS', 88] },
  pageableAccessUsesHostPageTables: { hip: ['hipDeviceAttributePageableMemoryAccessUsesHostPageTables', 66], cuda: ['CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES', 100] },
} as const satisfies Record<string, Mapped>;

/** An older runtime refuses these as an invalid value. */
// prettier-ignore
export const OPTIONAL_ATTRIBUTES = {
  computeMode: { hip: ['hipDeviceAttributeComputeMode', 6], cuda: ['CU_DEVICE_ATTRIBUTE_COMPUTE_MODE', 20] },
  watchdog: { hip: ['hipDeviceAttributeKernelExecTimeout', 18], cuda: ['CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT', 17] },
  mps: { cuda: ['CU_DEVICE_ATTRIBUTE_MPS_ENABLED', 133] },
  peakClockKhz: { cuda: ['CU_DEVICE_ATTRIBUTE_CLOCK_RATE', 13] },
  memoryClockKhz: { cuda: ['CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE', 36] },
  memoryBusBits: { cuda: ['CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH', 37] },
  dies: { hip: ['hipDeviceAttributeNumberOfXccs', 10018] },
  physicalUnits: { hip: ['hipDeviceAttributePhysicalMultiProcessorCount', 10015] },
} as const satisfies Record<string, Mapped>;

// prettier-ignore
export const COMPUTE_MODES = {
  prohibited: { hip: ['hipComputeModeProhibited', 2], cuda: ['CU_COMPUTEMODE_PROHIBITED', 2] },
  'exclusive-process': { hip: ['hipComputeModeExclusiveProcess', 3], cuda: ['CU_COMPUTEMODE_EXCLUSIVE_PROCESS', 3] },
} as const satisfies Record<string, Mapped>;

// prettier-ignore
export const FUNCTION_ATTRIBUTES = {
  maxBlockSize: { hip: ['HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK', 0], cuda: ['CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK', 0] },
  staticShared: { hip: ['HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES', 1], cuda: ['CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES', 1] },
  scratchBytes: { hip: ['HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES', 3], cuda: ['CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES', 3] },
  registers: { hip: ['HIP_FUNC_ATTRIBUTE_NUM_REGS', 4], cuda: ['CU_FUNC_ATTRIBUTE_NUM_REGS', 4] },
  maxDynamicShared: { hip: ['HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES', 8], cuda: ['CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES', 8] },
} as const satisfies Record<string, Mapped>;

/** On AMD a kernel needs no opt-in to any of these, and older runtimes refuse to set them on a module's function. */
// prettier-ignore
export const FUNCTION_SETTINGS = {
  maxDynamicShared: { cuda: ['CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES', 8] },
  carveout: { hip: ['hipFuncAttributePreferredSharedMemoryCarveout', 9], cuda: ['CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT', 9] },
  nonPortableClusters: { cuda: ['CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED', 14] },
} as const satisfies Record<string, Mapped>;

// prettier-ignore
export const ADVICE = {
  'read-mostly': { hip: ['hipMemAdviseSetReadMostly', 1], cuda: ['CU_MEM_ADVISE_SET_READ_MOSTLY', 1] },
  'unset-read-mostly': { hip: ['hipMemAdviseUnsetReadMostly', 2], cuda: ['CU_MEM_ADVISE_UNSET_READ_MOSTLY', 2] },
  'preferred-location': { hip: ['hipMemAdviseSetPreferredLocation', 3], cuda: ['CU_MEM_ADVISE_SET_PREFERRED_LOCATION', 3] },
  'unset-preferred-location': { hip: ['hipMemAdviseUnsetPreferredLocation', 4], cuda: ['CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION', 4] },
  'accessed-by': { hip: ['hipMemAdviseSetAccessedBy', 5], cuda: ['CU_MEM_ADVISE_SET_ACCESSED_BY', 5] },
  'unset-accessed-by': { hip: ['hipMemAdviseUnsetAccessedBy', 6], cuda: ['CU_MEM_ADVISE_UNSET_ACCESSED_BY', 6] },
} as const satisfies Record<string, Mapped>;

// prettier-ignore
export const FLAGS = {
  resourceOfUnits: { cuda: ['CU_DEV_RESOURCE_TYPE_SM', 1] },
  greenDefaultStream: { cuda: ['CU_GREEN_CTX_DEFAULT_STREAM', 1] },
  streamNonBlocking: { hip: ['hipStreamNonBlocking', 1], cuda: ['CU_STREAM_NON_BLOCKING', 1] },
  eventUntimed: { hip: ['hipEventDisableTiming', 2], cuda: ['CU_EVENT_DISABLE_TIMING', 2] },
  hostMapped: { hip: ['hipHostMallocMapped', 2], cuda: ['CU_MEMHOSTALLOC_DEVICEMAP', 2] },
  hostCoherent: { hip: ['hipHostMallocCoherent', 0x40000000] },
  managedGlobal: { hip: ['hipMemAttachGlobal', 1], cuda: ['CU_MEM_ATTACH_GLOBAL', 1] },
  hostAsDevice: { hip: ['hipCpuDeviceId', -1], cuda: ['CU_DEVICE_CPU', -1] },
  launchCooperative: { hip: ['hipLaunchAttributeCooperative', 2], cuda: ['CU_LAUNCH_ATTRIBUTE_COOPERATIVE', 2] },
  launchClusterSize: { hip: ['hipLaunchAttributeClusterDimension', 4], cuda: ['CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION', 4] },
  jitErrorLog: { cuda: ['CU_JIT_ERROR_LOG_BUFFER', 5] },
  jitErrorLogBytes: { cuda: ['CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES', 6] },
} as const satisfies Record<string, Mapped>;

// prettier-ignore
export const PEER = {
  rank: { cuda: ['CU_DEVICE_P2P_ATTRIBUTE_PERFORMANCE_RANK', 1] },
  nativeAtomics: { cuda: ['CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED', 3] },
  alreadyEnabled: { hip: ['hipErrorPeerAccessAlreadyEnabled', 704], cuda: ['CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED', 704] },
  notEnabled: { hip: ['hipErrorPeerAccessNotEnabled', 705], cuda: ['CUDA_ERROR_PEER_ACCESS_NOT_ENABLED', 705] },
} as const satisfies Record<string, Mapped>;

/** The statuses that we tell apart. `statuses.ts` turns each into an error code. */
// prettier-ignore
export const STATUSES = {
  invalidValue: { hip: ['hipErrorInvalidValue', 1], cuda: ['CUDA_ERROR_INVALID_VALUE', 1] },
  outOfMemory: { hip: ['hipErrorOutOfMemory', 2], cuda: ['CUDA_ERROR_OUT_OF_MEMORY', 2] },
  invalidConfiguration: { hip: ['hipErrorInvalidConfiguration', 9] },
  stubLibrary: { cuda: ['CUDA_ERROR_STUB_LIBRARY', 34] },
  deviceUnavailable: { cuda: ['CUDA_ERROR_DEVICE_UNAVAILABLE', 46] },
  invalidDeviceFunction: { hip: ['hipErrorInvalidDeviceFunction', 98] },
  noDevice: { hip: ['hipErrorNoDevice', 100], cuda: ['CUDA_ERROR_NO_DEVICE', 100] },
  invalidImage: { hip: ['hipErrorInvalidImage', 200], cuda: ['CUDA_ERROR_INVALID_IMAGE', 200] },
  noBinary: { hip: ['hipErrorNoBinaryForGpu', 209], cuda: ['CUDA_ERROR_NO_BINARY_FOR_GPU', 209] },
  uncorrectableEcc: { hip: ['hipErrorECCNotCorrectable', 214], cuda: ['CUDA_ERROR_ECC_UNCORRECTABLE', 214] },
  invalidKernelFile: { hip: ['hipErrorInvalidKernelFile', 218], cuda: ['CUDA_ERROR_INVALID_PTX', 218] },
  unsupportedPtx: { cuda: ['CUDA_ERROR_UNSUPPORTED_PTX_VERSION', 222] },
  invalidHandle: { hip: ['hipErrorInvalidHandle', 400], cuda: ['CUDA_ERROR_INVALID_HANDLE', 400] },
  notFound: { hip: ['hipErrorNotFound', 500], cuda: ['CUDA_ERROR_NOT_FOUND', 500] },
  notReady: { hip: ['hipErrorNotReady', 600], cuda: ['CUDA_ERROR_NOT_READY', 600] },
  illegalAddress: { hip: ['hipErrorIllegalAddress', 700], cuda: ['CUDA_ERROR_ILLEGAL_ADDRESS', 700] },
  outOfResources: { hip: ['hipErrorLaunchOutOfResources', 701], cuda: ['CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES', 701] },
  launchTimeout: { hip: ['hipErrorLaunchTimeOut', 702], cuda: ['CUDA_ERROR_LAUNCH_TIMEOUT', 702] },
  assertion: { hip: ['hipErrorAssert', 710], cuda: ['CUDA_ERROR_ASSERT', 710] },
  stackError: { cuda: ['CUDA_ERROR_HARDWARE_STACK_ERROR', 714] },
  illegalInstruction: { cuda: ['CUDA_ERROR_ILLEGAL_INSTRUCTION', 715] },
  misalignedAddress: { cuda: ['CUDA_ERROR_MISALIGNED_ADDRESS', 716] },
  invalidAddressSpace: { cuda: ['CUDA_ERROR_INVALID_ADDRESS_SPACE', 717] },
  invalidProgramCounter: { cuda: ['CUDA_ERROR_INVALID_PC', 718] },
  launchFailure: { hip: ['hipErrorLaunchFailure', 719], cuda: ['CUDA_ERROR_LAUNCH_FAILED', 719] },
  cooperativeTooLarge: { hip: ['hipErrorCooperativeLaunchTooLarge', 720], cuda: ['CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE', 720] },
  notSupported: { hip: ['hipErrorNotSupported', 801], cuda: ['CUDA_ERROR_NOT_SUPPORTED', 801] },
  mpsConnectionFailed: { cuda: ['CUDA_ERROR_MPS_CONNECTION_FAILED', 805] },
  mpsServerNotReady: { cuda: ['CUDA_ERROR_MPS_SERVER_NOT_READY', 807] },
  mpsTooManyClients: { cuda: ['CUDA_ERROR_MPS_MAX_CLIENTS_REACHED', 808] },
  mpsTooManyConnections: { cuda: ['CUDA_ERROR_MPS_MAX_CONNECTIONS_REACHED', 809] },
  mpsClientTerminated: { cuda: ['CUDA_ERROR_MPS_CLIENT_TERMINATED', 810] },
  invalidClusterSize: { hip: ['hipErrorInvalidClusterSize', 1054], cuda: ['CUDA_ERROR_INVALID_CLUSTER_SIZE', 912] },
} as const satisfies Record<string, Mapped>;

/** `hipDeviceProp_tR0600`: its size, and the offsets of the fields that no attribute gives. */
export const HIP_PROPERTIES = { size: 1472, gcnArchName: 1160, clusterLaunch: 772 } as const;

/** `CUlaunchConfig`, `HIP_LAUNCH_CONFIG` and `hipLaunchConfig_t`, which agree on all of these. */
export const LAUNCH_CONFIG = {
  size: 56,
  grid: 0,
  block: 12,
  shared: 24,
  stream: 32,
  attributes: 40,
  count: 48,
} as const;

/** `CUlaunchAttribute` and `hipLaunchAttribute`. */
export const LAUNCH_ATTRIBUTE = { size: 72, id: 0, value: 8 } as const;

/** `CUdevResource`: its size, and the offset of its count of SMs. */
export const DEVICE_RESOURCE = { size: 144, units: 96 } as const;

/** A constant's value for a vendor, or `undefined` where that vendor has none. */
export function valueOf(constant: Mapped, vendor: 'hip' | 'cuda'): number | undefined {
  return constant[vendor]?.[1];
}
