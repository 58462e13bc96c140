/** Every call, number and layout of NVML that we use, under the names of `nvml.h`, against which a test holds them. */

/** `bytes` is memory of ours. A type that ends in `*` is an output, which the call returns in place of taking it. */
export type NvmlParameter = 'handle' | 'u32' | 'string' | 'bytes' | 'handle*' | 'u32*' | 'u64*';

export const NVML_CALLS = {
  nvmlInit_v2: [],
  nvmlDeviceGetHandleByPciBusId_v2: ['string', 'handle*'],
  nvmlDeviceGetHandleByUUID: ['string', 'handle*'],
  nvmlDeviceGetSerial: ['handle', 'bytes', 'u32'],
  nvmlDeviceGetVbiosVersion: ['handle', 'bytes', 'u32'],
  nvmlDeviceGetTotalEccErrors: ['handle', 'u32', 'u32', 'u64*'],
  nvmlDeviceGetRemappedRows: ['handle', 'u32*', 'u32*', 'u32*', 'u32*'],
  nvmlDeviceGetRetiredPages: ['handle', 'u32', 'bytes', 'bytes'],
  nvmlDeviceGetRetiredPagesPendingStatus: ['handle', 'u32*'],
  nvmlDeviceGetSramEccErrorStatus: ['handle', 'bytes'],
  nvmlDeviceGetRepairStatus: ['handle', 'bytes'],
  nvmlDeviceGetFieldValues: ['handle', 'u32', 'bytes'],
  nvmlDeviceGetCurrPcieLinkWidth: ['handle', 'u32*'],
  nvmlDeviceGetMaxPcieLinkWidth: ['handle', 'u32*'],
  nvmlDeviceGetMaxPcieLinkGeneration: ['handle', 'u32*'],
  nvmlDeviceGetPcieReplayCounter: ['handle', 'u32*'],
  nvmlDeviceGetPerformanceState: ['handle', 'u32*'],
  nvmlDeviceGetNvLinkState: ['handle', 'u32', 'u32*'],
  nvmlDeviceGetComputeRunningProcesses_v3: ['handle', 'bytes', 'bytes'],
  nvmlDeviceGetGraphicsRunningProcesses_v3: ['handle', 'bytes', 'bytes'],
  nvmlDeviceGetMemoryInfo_v2: ['handle', 'bytes'],
  nvmlDeviceGetClockInfo: ['handle', 'u32', 'u32*'],
  nvmlDeviceGetPowerUsage: ['handle', 'u32*'],
  nvmlDeviceGetEnforcedPowerLimit: ['handle', 'u32*'],
  nvmlDeviceGetTemperature: ['handle', 'u32', 'u32*'],
  nvmlDeviceGetCurrentClocksEventReasons: ['handle', 'u64*'],
} as const satisfies Record<string, readonly NvmlParameter[]>;

export const NVML = {
  NVML_MEMORY_ERROR_TYPE_CORRECTED: 0,
  NVML_MEMORY_ERROR_TYPE_UNCORRECTED: 1,
  NVML_VOLATILE_ECC: 0,
  NVML_AGGREGATE_ECC: 1,
  NVML_PAGE_RETIREMENT_CAUSE_MULTIPLE_SINGLE_BIT_ECC_ERRORS: 0,
  NVML_PAGE_RETIREMENT_CAUSE_DOUBLE_BIT_ECC_ERROR: 1,
  NVML_FEATURE_ENABLED: 1,
  NVML_PSTATE_2: 2,
  NVML_NVLINK_MAX_LINKS: 18,
  NVML_CLOCK_SM: 1,
  NVML_CLOCK_MEM: 2,
  NVML_TEMPERATURE_GPU: 0,
  NVML_FI_DEV_POWER_INSTANT: 186,
  NVML_FI_DEV_GET_GPU_RECOVERY_ACTION: 230,
  NVML_VALUE_TYPE_DOUBLE: 0,
  NVML_GPU_RECOVERY_ACTION_NONE: 0,
  NVML_GPU_RECOVERY_ACTION_GPU_RESET: 1,
  NVML_GPU_RECOVERY_ACTION_NODE_REBOOT: 2,
  NVML_GPU_RECOVERY_ACTION_DRAIN_P2P: 3,
  NVML_GPU_RECOVERY_ACTION_DRAIN_AND_RESET: 4,
  nvmlClocksEventReasonSwPowerCap: 0x4,
  nvmlClocksThrottleReasonHwSlowdown: 0x8,
  nvmlClocksEventReasonSwThermalSlowdown: 0x20,
  nvmlClocksThrottleReasonHwThermalSlowdown: 0x40,
  nvmlClocksThrottleReasonHwPowerBrakeSlowdown: 0x80,
  // Each of these is a struct's size, with its version in the top byte.
  nvmlMemory_v2: 0x2000028,
  nvmlEccSramErrorStatus_v1: 0x1000068,
  nvmlRepairStatus_v1: 0x100000c,
} as const;

/** Each struct's size, and the offsets of the fields that we use. */
export const NVML_LAYOUTS = {
  nvmlFieldValue_t: { size: 40, fieldId: 0, valueType: 24, nvmlReturn: 28, value: 32 },
  nvmlProcessInfo_t: { size: 24, pid: 0 },
  nvmlMemory_v2_t: { size: 40, version: 0, total: 8, reserved: 16, free: 24 },
  nvmlEccSramErrorStatus_v1_t: { size: 104, version: 0, bThresholdExceeded: 96 },
  nvmlRepairStatus_v1_t: { size: 12, version: 0, bChannelRepairPending: 4, bTpcRepairPending: 8 },
} as const;

/** The statuses that we put into words. An `alarm` is a fault of the GPU, and not only a question left unanswered. */
export const NVML_STATUSES: Record<string, { status: number; words: string; alarm?: true }> = {
  NVML_ERROR_NOT_SUPPORTED: { status: 3, words: 'not supported here' },
  NVML_ERROR_NO_PERMISSION: { status: 4, words: 'not permitted to this user' },
  NVML_ERROR_NOT_FOUND: { status: 6, words: 'NVML does not list this GPU' },
  NVML_ERROR_INSUFFICIENT_POWER: { status: 8, words: 'a power cable is not properly attached', alarm: true },
  NVML_ERROR_DRIVER_NOT_LOADED: { status: 9, words: "NVIDIA's kernel driver is not loaded" },
  NVML_ERROR_IRQ_ISSUE: { status: 11, words: "the GPU's interrupts do not work", alarm: true },
  NVML_ERROR_FUNCTION_NOT_FOUND: { status: 13, words: 'the driver is too old to say' },
  NVML_ERROR_CORRUPTED_INFOROM: { status: 14, words: "the GPU's infoROM is corrupt", alarm: true },
  NVML_ERROR_GPU_IS_LOST: { status: 15, words: 'the GPU has fallen off the bus', alarm: true },
  NVML_ERROR_RESET_REQUIRED: { status: 16, words: 'the GPU needs a reset', alarm: true },
  NVML_ERROR_OPERATING_SYSTEM: { status: 17, words: 'the system or a cgroup blocks access' },
  NVML_ERROR_LIB_RM_VERSION_MISMATCH: {
    status: 18,
    words: 'NVML and the kernel driver are of different versions',
  },
};
