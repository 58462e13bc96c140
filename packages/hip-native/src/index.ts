export { listDevices, openDevice, Device, type DeviceOptions } from './device.js';
export { backends, type Backend, type BackendOptions } from './backend.js';
export type { DeviceCapabilities, DeviceInfo, DeviceLimits } from './device-info.js';

export { Stream, type ParkOptions, type StreamOptions } from './stream.js';
export { GpuEvent } from './event.js';
export { waitUntil, type WaitOptions } from './wait.js';

export { Memory, Region, type Advice, type Location, type OnStream } from './memory.js';
export type { MemoryKind } from './allocation.js';
export type { ArrayType, TypedArray } from './typed-array.js';

export { compile, type SourceOptions } from './compile/compile.js';
export { prebuildKernels } from './compile/prebuilt.js';
export { Module } from './module.js';
export { Kernel, type BlockQuery, type KernelAttributes, type KernelSettings } from './kernel.js';
export type { ArgumentOf, Arguments, ParameterType, ScalarValues, Signature } from './signature.js';
export type { Dim, LaunchConfig } from './launch-config.js';
export type { ClusterQuery } from './cluster-query.js';

export { childEnvironment, endWithParent } from './child-process.js';
export { GpuError, type GpuErrorCode, type GpuErrorDetails } from './errors.js';
