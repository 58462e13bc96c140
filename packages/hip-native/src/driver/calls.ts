/**
 * The driver table: every call that we make into HIP or CUDA, one row each.
 *
 * `int`, `uint` and `size` are C integers; `pointer` is a handle or an address; `bytes` and `string` point
 * at memory of ours for the length of the call; `null` is always a null pointer. A type that ends in `*` is
 * an output, which the call returns in place of taking it.
 */

export type Input = 'int' | 'uint' | 'size' | 'pointer' | 'bytes' | 'string';
export type Output = 'int*' | 'size*' | 'float*' | 'pointer*';
export type Parameter = Input | Output | 'null';

export interface Row {
  /** The symbol in each vendor's library; absent where that vendor has no such call. */
  readonly hip?: string;
  readonly cuda?: string;
  readonly parameters: readonly Parameter[];
  /** CUDA's parameters, where they differ from HIP's by a `null`, or by a context in place of a device's number. */
  readonly cudaParameters?: readonly Parameter[];
  /** What the call returns, where that is not a status. */
  readonly returns?: 'pointer' | 'void';
  /** The vendors whose oldest supported library lacks the symbol. */
  readonly optional?: readonly ('hip' | 'cuda')[];
}

const LAUNCH_SHAPE = ['pointer', 'uint', 'uint', 'uint', 'uint', 'uint', 'uint', 'uint', 'pointer'] as const;

// prettier-ignore
export const DRIVER_CALLS = {
  init: { hip: 'hipInit', cuda: 'cuInit', parameters: ['uint'] },
  driverVersion: { hip: 'hipDriverGetVersion', cuda: 'cuDriverGetVersion', parameters: ['int*'] },
  runtimeVersion: { hip: 'hipRuntimeGetVersion', parameters: ['int*'] },
  statusName: { hip: 'hipDrvGetErrorName', cuda: 'cuGetErrorName', parameters: ['int', 'pointer*'] },

  deviceCount: { hip: 'hipGetDeviceCount', cuda: 'cuDeviceGetCount', parameters: ['int*'] },
  deviceGet: { hip: 'hipDeviceGet', cuda: 'cuDeviceGet', parameters: ['int*', 'int'] },
  deviceName: { hip: 'hipDeviceGetName', cuda: 'cuDeviceGetName', parameters: ['bytes', 'int', 'int'] },
  deviceUuid: { hip: 'hipDeviceGetUuid', cuda: 'cuDeviceGetUuid_v2', parameters: ['bytes', 'int'] },
  devicePciBusId: { hip: 'hipDeviceGetPCIBusId', cuda: 'cuDeviceGetPCIBusId', parameters: ['bytes', 'int', 'int'] },
  deviceMemory: { hip: 'hipDeviceTotalMem', cuda: 'cuDeviceTotalMem_v2', parameters: ['size*', 'int'] },
  deviceAttribute: { hip: 'hipDeviceGetAttribute', cuda: 'cuDeviceGetAttribute', parameters: ['int*', 'int', 'int'] },
  deviceProperties: { hip: 'hipGetDevicePropertiesR0600', parameters: ['bytes', 'int'] },

  setDevice: { hip: 'hipSetDevice', parameters: ['int'] },
  setContext: { cuda: 'cuCtxSetCurrent', parameters: ['pointer'] },
  contextRetain: { cuda: 'cuDevicePrimaryCtxRetain', parameters: ['pointer*', 'int'] },
  contextRelease: { cuda: 'cuDevicePrimaryCtxRelease_v2', parameters: ['int'] },
  contextSynchronize: { hip: 'hipDeviceSynchronize', cuda: 'cuCtxSynchronize', parameters: [] },

  streamPriorities: { hip: 'hipDeviceGetStreamPriorityRange', cuda: 'cuCtxGetStreamPriorityRange', parameters: ['int*', 'int*'] },
  streamCreate: { hip: 'hipStreamCreateWithPriority', cuda: 'cuStreamCreateWithPriority', parameters: ['pointer*', 'uint', 'int'] },
  streamCreateMasked: { hip: 'hipExtStreamCreateWithCUMask', parameters: ['pointer*', 'uint', 'bytes'] },
  streamDestroy: { hip: 'hipStreamDestroy', cuda: 'cuStreamDestroy_v2', parameters: ['pointer'] },
  streamQuery: { hip: 'hipStreamQuery', cuda: 'cuStreamQuery', parameters: ['pointer'] },
  streamWaitEvent: { hip: 'hipStreamWaitEvent', cuda: 'cuStreamWaitEvent', parameters: ['pointer', 'pointer', 'uint'] },

  deviceResource: { cuda: 'cuDeviceGetDevResource', parameters: ['int', 'bytes', 'int'], optional: ['cuda'] },
  resourceSplit: { cuda: 'cuDevSmResourceSplitByCount', parameters: ['bytes', 'bytes', 'bytes', 'bytes', 'uint', 'uint'], optional: ['cuda'] },
  resourceDescribe: { cuda: 'cuDevResourceGenerateDesc', parameters: ['pointer*', 'bytes', 'uint'], optional: ['cuda'] },
  greenCreate: { cuda: 'cuGreenCtxCreate', parameters: ['pointer*', 'pointer', 'int', 'uint'], optional: ['cuda'] },
  greenDestroy: { cuda: 'cuGreenCtxDestroy', parameters: ['pointer'], optional: ['cuda'] },
  greenStreamCreate: { cuda: 'cuGreenCtxStreamCreate', parameters: ['pointer*', 'pointer', 'uint', 'int'], optional: ['cuda'] },

  eventCreate: { hip: 'hipEventCreateWithFlags', cuda: 'cuEventCreate', parameters: ['pointer*', 'uint'] },
  eventDestroy: { hip: 'hipEventDestroy', cuda: 'cuEventDestroy_v2', parameters: ['pointer'] },
  eventRecord: { hip: 'hipEventRecord', cuda: 'cuEventRecord', parameters: ['pointer', 'pointer'] },
  eventQuery: { hip: 'hipEventQuery', cuda: 'cuEventQuery', parameters: ['pointer'] },
  eventElapsed: { hip: 'hipEventElapsedTime', cuda: 'cuEventElapsedTime', parameters: ['float*', 'pointer', 'pointer'] },

  memoryInfo: { hip: 'hipMemGetInfo', cuda: 'cuMemGetInfo_v2', parameters: ['size*', 'size*'] },
  deviceAlloc: { hip: 'hipMalloc', cuda: 'cuMemAlloc_v2', parameters: ['pointer*', 'size'] },
  deviceFree: { hip: 'hipFree', cuda: 'cuMemFree_v2', parameters: ['pointer'] },
  hostAlloc: { hip: 'hipHostMalloc', cuda: 'cuMemHostAlloc', parameters: ['pointer*', 'size', 'uint'] },
  hostFree: { hip: 'hipHostFree', cuda: 'cuMemFreeHost', parameters: ['pointer'] },
  hostDevicePointer: { hip: 'hipHostGetDevicePointer', cuda: 'cuMemHostGetDevicePointer_v2', parameters: ['pointer*', 'pointer', 'uint'] },
  managedAlloc: { hip: 'hipMallocManaged', cuda: 'cuMemAllocManaged', parameters: ['pointer*', 'size', 'uint'] },
  managedAdvise: { hip: 'hipMemAdvise', cuda: 'cuMemAdvise', parameters: ['pointer', 'size', 'int', 'int'] },
  managedPrefetch: { hip: 'hipMemPrefetchAsync', cuda: 'cuMemPrefetchAsync', parameters: ['pointer', 'size', 'int', 'pointer'] },
  copyToDevice: { hip: 'hipMemcpyHtoDAsync', cuda: 'cuMemcpyHtoDAsync_v2', parameters: ['pointer', 'pointer', 'size', 'pointer'] },
  copyToHost: { hip: 'hipMemcpyDtoHAsync', cuda: 'cuMemcpyDtoHAsync_v2', parameters: ['pointer', 'pointer', 'size', 'pointer'] },
  copyOnDevice: { hip: 'hipMemcpyDtoDAsync', cuda: 'cuMemcpyDtoDAsync_v2', parameters: ['pointer', 'pointer', 'size', 'pointer'] },
  fill32: { hip: 'hipMemsetD32Async', cuda: 'cuMemsetD32Async', parameters: ['pointer', 'uint', 'size', 'pointer'] },

  canAccessPeer: { hip: 'hipDeviceCanAccessPeer', cuda: 'cuDeviceCanAccessPeer', parameters: ['int*', 'int', 'int'] },
  peerAttribute: { cuda: 'cuDeviceGetP2PAttribute', parameters: ['int*', 'int', 'int', 'int'] },
  linkType: { hip: 'hipExtGetLinkTypeAndHopCount', parameters: ['int', 'int', 'int*', 'int*'] },
  enablePeer: { hip: 'hipDeviceEnablePeerAccess', cuda: 'cuCtxEnablePeerAccess', parameters: ['int', 'uint'], cudaParameters: ['pointer', 'uint'] },
  disablePeer: { hip: 'hipDeviceDisablePeerAccess', cuda: 'cuCtxDisablePeerAccess', parameters: ['int'], cudaParameters: ['pointer'] },
  copyToPeer: { hip: 'hipMemcpyPeerAsync', cuda: 'cuMemcpyPeerAsync', parameters: ['pointer', 'int', 'pointer', 'int', 'size', 'pointer'], cudaParameters: ['pointer', 'pointer', 'pointer', 'pointer', 'size', 'pointer'] },

  moduleLoad: { hip: 'hipModuleLoadDataEx', cuda: 'cuModuleLoadDataEx', parameters: ['pointer*', 'pointer', 'uint', 'pointer', 'pointer'] },
  moduleUnload: { hip: 'hipModuleUnload', cuda: 'cuModuleUnload', parameters: ['pointer'] },
  moduleFunction: { hip: 'hipModuleGetFunction', cuda: 'cuModuleGetFunction', parameters: ['pointer*', 'pointer', 'string'] },
  moduleGlobal: { hip: 'hipModuleGetGlobal', cuda: 'cuModuleGetGlobal_v2', parameters: ['pointer*', 'size*', 'pointer', 'string'] },

  // HIP's cluster queries know only kernels that were registered the way a compiled HIP program does it.
  registerImage: { hip: '__hipRegisterFatBinary', parameters: ['pointer'], returns: 'pointer' },
  registerFunction: { hip: '__hipRegisterFunction', parameters: ['pointer', 'pointer', 'pointer', 'pointer', 'uint', 'null', 'null', 'null', 'null', 'null'], returns: 'void' },
  unregisterImage: { hip: '__hipUnregisterFatBinary', parameters: ['pointer'], returns: 'void' },

  functionAttribute: { hip: 'hipFuncGetAttribute', cuda: 'cuFuncGetAttribute', parameters: ['int*', 'int', 'pointer'] },
  functionSetAttribute: { hip: 'hipFuncSetAttribute', cuda: 'cuFuncSetAttribute', parameters: ['pointer', 'int', 'int'] },
  functionParameter: { hip: 'hipKernelGetParamInfo', cuda: 'cuFuncGetParamInfo', parameters: ['pointer', 'size', 'size*', 'size*'], optional: ['hip', 'cuda'] },

  occupancyBlocks: { hip: 'hipModuleOccupancyMaxActiveBlocksPerMultiprocessor', cuda: 'cuOccupancyMaxActiveBlocksPerMultiprocessor', parameters: ['int*', 'pointer', 'int', 'size'] },
  occupancyBlockSize: { hip: 'hipModuleOccupancyMaxPotentialBlockSize', cuda: 'cuOccupancyMaxPotentialBlockSize', parameters: ['int*', 'int*', 'pointer', 'size', 'int'], cudaParameters: ['int*', 'int*', 'pointer', 'null', 'size', 'int'] },
  occupancyClusters: { hip: 'hipOccupancyMaxActiveClusters', cuda: 'cuOccupancyMaxActiveClusters', parameters: ['int*', 'pointer', 'bytes'], optional: ['hip'] },
  occupancyClusterSize: { hip: 'hipOccupancyMaxPotentialClusterSize', cuda: 'cuOccupancyMaxPotentialClusterSize', parameters: ['int*', 'pointer', 'bytes'], optional: ['hip'] },

  // native/launch.cc makes these three calls.
  launch: { hip: 'hipModuleLaunchKernel', cuda: 'cuLaunchKernel', parameters: [...LAUNCH_SHAPE, 'pointer', 'null'] },
  launchCooperative: { hip: 'hipModuleLaunchCooperativeKernel', cuda: 'cuLaunchCooperativeKernel', parameters: [...LAUNCH_SHAPE, 'pointer'] },
  launchExtended: { hip: 'hipDrvLaunchKernelEx', cuda: 'cuLaunchKernelEx', parameters: ['pointer', 'pointer', 'pointer', 'null'], optional: ['hip'] },
} as const satisfies Record<string, Row>;

/** The same for the run-time compilers, hiprtc and NVRTC. */
// prettier-ignore
export const COMPILER_CALLS = {
  statusName: { hip: 'hiprtcGetErrorString', cuda: 'nvrtcGetErrorString', parameters: ['int'], returns: 'pointer' },
  archCount: { cuda: 'nvrtcGetNumSupportedArchs', parameters: ['int*'] },
  archs: { cuda: 'nvrtcGetSupportedArchs', parameters: ['bytes'] },
  create: { hip: 'hiprtcCreateProgram', cuda: 'nvrtcCreateProgram', parameters: ['pointer*', 'string', 'string', 'int', 'bytes', 'bytes'] },
  destroy: { hip: 'hiprtcDestroyProgram', cuda: 'nvrtcDestroyProgram', parameters: ['bytes'] },
  compile: { hip: 'hiprtcCompileProgram', cuda: 'nvrtcCompileProgram', parameters: ['pointer', 'int', 'bytes'] },
  addName: { hip: 'hiprtcAddNameExpression', cuda: 'nvrtcAddNameExpression', parameters: ['pointer', 'string'] },
  symbol: { hip: 'hiprtcGetLoweredName', cuda: 'nvrtcGetLoweredName', parameters: ['pointer', 'string', 'pointer*'] },
  logSize: { hip: 'hiprtcGetProgramLogSize', cuda: 'nvrtcGetProgramLogSize', parameters: ['pointer', 'size*'] },
  log: { hip: 'hiprtcGetProgramLog', cuda: 'nvrtcGetProgramLog', parameters: ['pointer', 'bytes'] },
  binarySize: { hip: 'hiprtcGetCodeSize', cuda: 'nvrtcGetCUBINSize', parameters: ['pointer', 'size*'] },
  binary: { hip: 'hiprtcGetCode', cuda: 'nvrtcGetCUBIN', parameters: ['pointer', 'bytes'] },
  ptxSize: { cuda: 'nvrtcGetPTXSize', parameters: ['pointer', 'size*'] },
  ptx: { cuda: 'nvrtcGetPTX', parameters: ['pointer', 'bytes'] },
} as const satisfies Record<string, Row>;
