export { listDevices, openDevice, type Device, type DeviceOptions } from './device.js';
export { noSuchDevice, type BackendOptions } from './backend.js';
export { backends, type Backend } from './driver/backends.js';
export { findCudaLibraries, type CudaLibrary } from './driver/locate.js';
export { openNativeLibrary, type NativeLibrary } from './native-library.js';
export type { DeviceCapabilities, DeviceInfo, DeviceLimits } from './device-info.js';
export type { PeerLink } from './peer.js';
export { modeNames, type DeviceModes } from './modes.js';

export type { ParkOptions, Stream, StreamOptions } from './stream.js';
export type { GpuEvent } from './event.js';
export { timeOnDevice, type Timing, type TimingOptions } from './timing.js';
export { waitUntil, type WaitOptions } from './wait.js';

export type { Advice, Location, Memory, OnStream, Region } from './memory.js';
export type { MemoryPool } from './pool.js';
export type { MemoryKind } from './allocation.js';
export type { ArrayType, TypedArray } from './typed-array.js';

export { compile, type SourceOptions } from './compile/compile.js';
export { portablePtx, prebuildKernels } from './compile/prebuilt.js';
export type { Module } from './module.js';
export type { BlockQuery, Kernel, KernelAttributes, KernelSettings } from './kernel.js';
export type { KernelName } from './kernel-names.js';
export { decodeFloats, encodeFloats, type Float16Format } from './float16.js';
export type { KernelSet } from './kernel-cache.js';
export { msOf, safeKernelMs, ticksOf, watchdogWarning } from './kernel-time.js';
export type { ArgumentOf, Arguments, ParameterType, ScalarValues, Signature } from './signature.js';
export type { Dim, LaunchConfig } from './launch-config.js';
export type { ClusterQuery } from './cluster-query.js';

export { childEnvironment, endWithParent } from './child-process.js';
export { Disposables } from './disposables.js';
export { warn } from './errors.js';
export { GpuError, type GpuErrorCode, type GpuErrorDetails } from '@gpu/core';
