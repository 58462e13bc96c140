import * as today from '@gpu/hip-native';
import type { Advice, ArgumentOf, Arguments, ArrayType, Backend, BackendOptions, BlockQuery, ClusterQuery, Device, DeviceCapabilities, DeviceInfo, DeviceLimits, DeviceOptions, Dim, GpuError, GpuErrorCode, GpuErrorDetails, GpuEvent, Kernel, KernelAttributes, KernelSettings, LaunchConfig, Location, Memory, MemoryKind, Module, OnStream, ParameterType, ParkOptions, Region, ScalarValues, Signature, SourceOptions, Stream, StreamOptions, TypedArray, WaitOptions } from '@gpu/hip-native';
import type { LostEvents, LostOptions, None, Paths, Widened } from './promises.js';

type FieldsAdvice = None<Exclude<Paths<ReleasedAdvice>, Paths<Advice>>>;
type ReleasedAdvice = `${'' | 'unset-'}${'read-mostly' | 'preferred-location' | 'accessed-by'}`;
export const makeAdvice = (value: ReleasedAdvice): Advice => value;

type FieldsArgumentOf = None<Exclude<Paths<ReleasedArgumentOf<'f32'>>, Paths<ArgumentOf<'f32'>>>>;
type ReleasedArgumentOf<P> = P extends keyof ScalarValues ? ScalarValues[P] : TypedArray;
export const makeArgumentOf = (value: ReleasedArgumentOf<'f32'>): ArgumentOf<'f32'> => value;

type FieldsArguments = None<Exclude<Paths<ReleasedArguments<Signature>>, Paths<Arguments<Signature>>>>;
type ReleasedArguments<S extends Signature> = {
    -readonly [K in keyof S]: ArgumentOf<S[K]>;
};
export const makeArguments = (value: ReleasedArguments<Signature>): Arguments<Signature> => value;

type FieldsArrayType = None<Exclude<Paths<ReleasedArrayType<TypedArray>>, Paths<ArrayType<TypedArray>>>>;
interface ReleasedArrayType<T extends TypedArray = TypedArray> {
    new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
    readonly BYTES_PER_ELEMENT: number;
}
export const makeArrayType = (value: ReleasedArrayType<TypedArray>): ArrayType<TypedArray> => value;
export const readArrayType = (value: ArrayType<TypedArray>): ReleasedArrayType<TypedArray> | Widened<ReleasedArrayType<TypedArray>> => value;

type FieldsBackend = None<Exclude<Paths<ReleasedBackend>, Paths<Backend>>>;
type ReleasedBackend = (typeof backends)[number];
export const makeBackend = (value: ReleasedBackend): Backend => value;

type FieldsBackendOptions = None<Exclude<Paths<ReleasedBackendOptions>, Paths<BackendOptions>>>;
interface ReleasedBackendOptions extends WaitOptions {
    readonly backend?: Backend;
    readonly fallback?: 'emulator';
}
export const makeBackendOptions = (value: ReleasedBackendOptions): BackendOptions => value;
export const readBackendOptions = (value: BackendOptions): ReleasedBackendOptions | Widened<ReleasedBackendOptions> => value;

export const use_backends: Widened<readonly [
    "hip",
    "cuda",
    "emulator"
]> = today.backends;
declare const backends: readonly [
    "hip",
    "cuda",
    "emulator"
];

type FieldsBlockQuery = None<Exclude<Paths<ReleasedBlockQuery>, Paths<BlockQuery>>>;
interface ReleasedBlockQuery {
    readonly blockSize: number;
    readonly dynamicShared?: number;
}
export const makeBlockQuery = (value: ReleasedBlockQuery): BlockQuery => value;
export const readBlockQuery = (value: BlockQuery): ReleasedBlockQuery | Widened<ReleasedBlockQuery> => value;

export const use_childEnvironment: () => NodeJS.ProcessEnv = today.childEnvironment;
type Options_childEnvironment = None<LostOptions<() => NodeJS.ProcessEnv, typeof today.childEnvironment>>;

type FieldsClusterQuery = None<Exclude<Paths<ReleasedClusterQuery>, Paths<ClusterQuery>>>;
interface ReleasedClusterQuery {
    readonly block: Dim;
    readonly cluster?: Dim;
    readonly dynamicShared?: number;
    readonly grid?: Dim;
}
export const makeClusterQuery = (value: ReleasedClusterQuery): ClusterQuery => value;
export const readClusterQuery = (value: ClusterQuery): ReleasedClusterQuery | Widened<ReleasedClusterQuery> => value;

export const use_compile: (source: string, target: string, options?: SourceOptions) => Promise<Uint8Array> = today.compile;
type Options_compile = None<LostOptions<(source: string, target: string, options?: SourceOptions) => Promise<Uint8Array>, typeof today.compile>>;

type FieldsDevice = None<Exclude<Paths<ReleasedDevice>, Paths<Device>>>;
interface ReleasedDevice  { [Symbol.asyncDispose]: () => Promise<void>;
alloc: <Kind extends MemoryKind = 'device'>(bytes: number, options?: {
    readonly kind?: Kind;
} & WaitOptions) => Promise<Memory<Kind, Uint8Array>>;
compile: (source: string, options?: SourceOptions) => Promise<Module>;
createStream: (options?: StreamOptions) => Stream;
dispose: () => Promise<void>;
disposed: boolean;
readonly info: DeviceInfo;
loadKernels: (file: string | URL, options?: WaitOptions) => Promise<Module>;
loadModule: (image: Uint8Array, options?: WaitOptions) => Promise<Module>;
maxActiveClustersOfNoKernel: (query: ClusterQuery) => number;
memoryInfo: () => {
    freeBytes: number;
    totalBytes: number;
};
readonly stream: Stream;
streamPriorities: () => {
    least: number;
    greatest: number;
};
synchronize: (options?: WaitOptions) => Promise<void>;
upload: <T extends TypedArray>(data: T, options?: OnStream & WaitOptions) => Promise<Memory<'device', T>>; }
export const readDevice = (value: Device): ReleasedDevice => value;

type FieldsDeviceCapabilities = None<Exclude<Paths<ReleasedDeviceCapabilities>, Paths<DeviceCapabilities>>>;
interface ReleasedDeviceCapabilities {
    readonly clusterLaunch: boolean;
    readonly concurrentManagedAccess: boolean;
    readonly cooperativeLaunch: boolean;
    readonly directManagedAccessFromHost: boolean;
    readonly integrated: boolean;
    readonly managedForbidden: boolean;
    readonly managedMemory: boolean;
    readonly mappedMemory: boolean;
    readonly pageableAccess: boolean;
    readonly pageableAccessUsesHostPageTables: boolean;
}
export const makeDeviceCapabilities = (value: ReleasedDeviceCapabilities): DeviceCapabilities => value;
export const readDeviceCapabilities = (value: DeviceCapabilities): ReleasedDeviceCapabilities | Widened<ReleasedDeviceCapabilities> => value;

type FieldsDeviceInfo = None<Exclude<Paths<ReleasedDeviceInfo>, Paths<DeviceInfo>>>;
interface ReleasedDeviceInfo {
    readonly arch: string;
    readonly backend: Backend;
    readonly capabilities: DeviceCapabilities;
    readonly clockHz: number;
    readonly driverVersion: string;
    readonly emulated: boolean;
    readonly index: number;
    readonly limits: DeviceLimits;
    readonly memoryBytes: number;
    readonly name: string;
    readonly pciBusId: string;
    readonly runtimeVersion: string;
    readonly target: string;
    readonly units: number;
    readonly uuid: string;
    readonly vendor: 'amd' | 'nvidia';
    readonly waveSize: number;
}
export const makeDeviceInfo = (value: ReleasedDeviceInfo): DeviceInfo => value;
export const readDeviceInfo = (value: DeviceInfo): ReleasedDeviceInfo | Widened<ReleasedDeviceInfo> => value;

type FieldsDeviceLimits = None<Exclude<Paths<ReleasedDeviceLimits>, Paths<DeviceLimits>>>;
interface ReleasedDeviceLimits {
    readonly blocksPerUnit: number;
    readonly registersPerUnit: number;
    readonly sharedPerBlock: number;
    readonly sharedPerUnit: number;
    readonly sharedReserved: number;
    readonly threadsPerBlock: number;
    readonly threadsPerUnit: number;
}
export const makeDeviceLimits = (value: ReleasedDeviceLimits): DeviceLimits => value;
export const readDeviceLimits = (value: DeviceLimits): ReleasedDeviceLimits | Widened<ReleasedDeviceLimits> => value;

type FieldsDeviceOptions = None<Exclude<Paths<ReleasedDeviceOptions>, Paths<DeviceOptions>>>;
interface ReleasedDeviceOptions extends BackendOptions {
    readonly index?: number;
}
export const makeDeviceOptions = (value: ReleasedDeviceOptions): DeviceOptions => value;
export const readDeviceOptions = (value: DeviceOptions): ReleasedDeviceOptions | Widened<ReleasedDeviceOptions> => value;

type FieldsDim = None<Exclude<Paths<ReleasedDim>, Paths<Dim>>>;
type ReleasedDim = number | readonly [
    x: number,
    y?: number,
    z?: number
];
export const makeDim = (value: ReleasedDim): Dim => value;

export const use_endWithParent: () => void = today.endWithParent;
type Options_endWithParent = None<LostOptions<() => void, typeof today.endWithParent>>;

type FieldsGpuError = None<Exclude<Paths<ReleasedGpuError>, Paths<GpuError>>>;
interface ReleasedGpuError  extends Error { readonly call?: string;
readonly code: GpuErrorCode;
readonly log?: string;
readonly name: "GpuError";
readonly reason: string;
readonly remedy?: string;
readonly status?: number;
readonly statusName?: string; }
export const readGpuError = (value: GpuError): ReleasedGpuError => value;
export const makeGpuError: new (code: GpuErrorCode, reason: string, details?: GpuErrorDetails & ErrorOptions) => GpuError = today.GpuError;

type FieldsGpuErrorCode = None<Exclude<Paths<ReleasedGpuErrorCode>, Paths<GpuErrorCode>>>;
type ReleasedGpuErrorCode = 'aborted' | 'compile-failed' | 'compiler-crashed' | 'context-lost' | 'cooperative-too-large' | 'disposed' | 'driver-error' | 'invalid-argument' | 'invalid-cluster-size' | 'invalid-device-function' | 'invalid-handle' | 'invalid-image' | 'invalid-value' | 'managed-forbidden' | 'no-addon' | 'no-compiler' | 'no-device' | 'not-found' | 'not-ready' | 'out-of-memory' | 'out-of-resources' | 'timeout' | 'unsupported' | 'would-deadlock';
export const makeGpuErrorCode = (value: ReleasedGpuErrorCode): GpuErrorCode => value;

type FieldsGpuErrorDetails = None<Exclude<Paths<ReleasedGpuErrorDetails>, Paths<GpuErrorDetails>>>;
interface ReleasedGpuErrorDetails {
    readonly call?: string;
    readonly log?: string;
    readonly remedy?: string;
    readonly status?: number;
    readonly statusName?: string;
}
export const makeGpuErrorDetails = (value: ReleasedGpuErrorDetails): GpuErrorDetails => value;
export const readGpuErrorDetails = (value: GpuErrorDetails): ReleasedGpuErrorDetails | Widened<ReleasedGpuErrorDetails> => value;

type FieldsGpuEvent = None<Exclude<Paths<ReleasedGpuEvent>, Paths<GpuEvent>>>;
interface ReleasedGpuEvent  { [Symbol.dispose]: () => void;
readonly device: Device;
dispose: () => void;
isDone: () => boolean;
msSince: (start: GpuEvent) => number;
synchronize: (options?: WaitOptions) => Promise<void>; }
export const readGpuEvent = (value: GpuEvent): ReleasedGpuEvent => value;

type FieldsKernel = None<Exclude<Paths<ReleasedKernel<Signature>>, Paths<Kernel<Signature>>>>;
interface ReleasedKernel<S extends Signature = Signature>  { attributes: () => KernelAttributes;
configure: (settings: KernelSettings) => this;
readonly device: Device;
launch: (config: LaunchConfig, ...values: Arguments<S>) => void;
maxActiveBlocks: (query: BlockQuery) => number;
maxActiveClusters: (query: ClusterQuery) => number;
maxClusterSize: (query: Omit<ClusterQuery, 'cluster'>) => number;
maxCooperativeBlocks: (query: BlockQuery) => number;
readonly module: Module;
readonly name: string;
readonly signature: S;
suggestBlockSize: (query?: {
    readonly dynamicShared?: number;
}) => {
    blockSize: number;
    minGridSize: number;
}; }
export const readKernel = (value: Kernel<Signature>): ReleasedKernel<Signature> => value;

type FieldsKernelAttributes = None<Exclude<Paths<ReleasedKernelAttributes>, Paths<KernelAttributes>>>;
interface ReleasedKernelAttributes {
    readonly maxBlockSize: number;
    readonly maxDynamicShared: number;
    readonly registers: number;
    readonly scratchBytes: number;
    readonly staticShared: number;
}
export const makeKernelAttributes = (value: ReleasedKernelAttributes): KernelAttributes => value;
export const readKernelAttributes = (value: KernelAttributes): ReleasedKernelAttributes | Widened<ReleasedKernelAttributes> => value;

type FieldsKernelSettings = None<Exclude<Paths<ReleasedKernelSettings>, Paths<KernelSettings>>>;
interface ReleasedKernelSettings {
    readonly carveout?: number;
    readonly maxDynamicShared?: number;
    readonly nonPortableClusters?: boolean;
}
export const makeKernelSettings = (value: ReleasedKernelSettings): KernelSettings => value;
export const readKernelSettings = (value: KernelSettings): ReleasedKernelSettings | Widened<ReleasedKernelSettings> => value;

type FieldsLaunchConfig = None<Exclude<Paths<ReleasedLaunchConfig>, Paths<LaunchConfig>>>;
interface ReleasedLaunchConfig {
    readonly block: Dim;
    readonly cluster?: Dim;
    readonly cooperative?: boolean;
    readonly dynamicShared?: number;
    readonly grid: Dim;
    readonly stream?: Stream;
}
export const makeLaunchConfig = (value: ReleasedLaunchConfig): LaunchConfig => value;
export const readLaunchConfig = (value: LaunchConfig): ReleasedLaunchConfig | Widened<ReleasedLaunchConfig> => value;

export const use_listDevices: (options?: BackendOptions) => Promise<DeviceInfo[]> = today.listDevices;
type Options_listDevices = None<LostOptions<(options?: BackendOptions) => Promise<DeviceInfo[]>, typeof today.listDevices>>;

type FieldsLocation = None<Exclude<Paths<ReleasedLocation>, Paths<Location>>>;
type ReleasedLocation = 'device' | 'host';
export const makeLocation = (value: ReleasedLocation): Location => value;

type FieldsMemory = None<Exclude<Paths<ReleasedMemory<MemoryKind, TypedArray>>, Paths<Memory<MemoryKind, TypedArray>>>>;
interface ReleasedMemory<Kind extends MemoryKind = MemoryKind, T extends TypedArray = TypedArray>  extends Region<Kind> { [Symbol.dispose]: () => void;
dispose: () => void;
read: (options?: OnStream & WaitOptions) => Promise<T>; }
export const readMemory = (value: Memory<MemoryKind, TypedArray>): ReleasedMemory<MemoryKind, TypedArray> => value;

type FieldsMemoryKind = None<Exclude<Paths<ReleasedMemoryKind>, Paths<MemoryKind>>>;
type ReleasedMemoryKind = 'device' | 'pinned' | 'mapped' | 'managed';
export const makeMemoryKind = (value: ReleasedMemoryKind): MemoryKind => value;

type FieldsModule = None<Exclude<Paths<ReleasedModule>, Paths<Module>>>;
interface ReleasedModule  { [Symbol.dispose]: () => void;
readonly device: Device;
dispose: () => void;
global: (name: string) => Region<'device'>;
kernel: <const S extends Signature>(name: string, signature: S) => Kernel<S>; }
export const readModule = (value: Module): ReleasedModule => value;

type FieldsOnStream = None<Exclude<Paths<ReleasedOnStream>, Paths<OnStream>>>;
interface ReleasedOnStream {
    readonly stream?: Stream;
}
export const makeOnStream = (value: ReleasedOnStream): OnStream => value;
export const readOnStream = (value: OnStream): ReleasedOnStream | Widened<ReleasedOnStream> => value;

export const use_openDevice: (options?: DeviceOptions) => Promise<Device> = today.openDevice;
type Options_openDevice = None<LostOptions<(options?: DeviceOptions) => Promise<Device>, typeof today.openDevice>>;

type FieldsParameterType = None<Exclude<Paths<ReleasedParameterType>, Paths<ParameterType>>>;
type ReleasedParameterType = keyof ScalarValues | `bytes:${number}`;
export const makeParameterType = (value: ReleasedParameterType): ParameterType => value;

type FieldsParkOptions = None<Exclude<Paths<ReleasedParkOptions>, Paths<ParkOptions>>>;
interface ReleasedParkOptions extends WaitOptions {
    readonly reason: string;
    readonly stop: () => void;
    readonly units: number;
}
export const makeParkOptions = (value: ReleasedParkOptions): ParkOptions => value;
export const readParkOptions = (value: ParkOptions): ReleasedParkOptions | Widened<ReleasedParkOptions> => value;

export const use_prebuildKernels: (directory: string | URL) => Promise<string[]> = today.prebuildKernels;
type Options_prebuildKernels = None<LostOptions<(directory: string | URL) => Promise<string[]>, typeof today.prebuildKernels>>;

type FieldsRegion = None<Exclude<Paths<ReleasedRegion<MemoryKind>>, Paths<Region<MemoryKind>>>>;
interface ReleasedRegion<Kind extends MemoryKind = MemoryKind>  { address: bigint;
advise: (this: Region<'managed'>, advice: Advice, location?: Location) => void;
readonly byteLength: number;
copyFrom: (source: Region, options?: OnStream) => void;
device: Device;
fill: (word: number, options?: OnStream) => void;
readonly kind: Kind;
prefetch: (this: Region<'managed'>, location: Location, options?: OnStream) => void;
readAs: <T extends TypedArray>(type: ArrayType<T>, options?: OnStream & WaitOptions) => Promise<T>;
readInto: <T extends TypedArray>(target: T, options?: OnStream & WaitOptions) => Promise<T>;
slice: (byteOffset: number, byteLength?: number) => Region<Kind>;
view: <T extends TypedArray>(this: Region<'pinned' | 'mapped' | 'managed'>, type: ArrayType<T>) => T;
write: (data: TypedArray, options?: OnStream & WaitOptions) => Promise<void>; }
export const readRegion = (value: Region<MemoryKind>): ReleasedRegion<MemoryKind> => value;

type FieldsScalarValues = None<Exclude<Paths<ReleasedScalarValues>, Paths<ScalarValues>>>;
interface ReleasedScalarValues {
    bool: boolean;
    f32: number;
    f64: number;
    i16: number;
    i32: number;
    i64: number | bigint;
    i8: number;
    ptr: Region<'device' | 'mapped' | 'managed'> | null;
    u16: number;
    u32: number;
    u64: number | bigint;
    u8: number;
}
export const makeScalarValues = (value: ReleasedScalarValues): ScalarValues => value;
export const readScalarValues = (value: ScalarValues): ReleasedScalarValues | Widened<ReleasedScalarValues> => value;

type FieldsSignature = None<Exclude<Paths<ReleasedSignature>, Paths<Signature>>>;
type ReleasedSignature = readonly ParameterType[];
export const makeSignature = (value: ReleasedSignature): Signature => value;

type FieldsSourceOptions = None<Exclude<Paths<ReleasedSourceOptions>, Paths<SourceOptions>>>;
interface ReleasedSourceOptions extends WaitOptions {
    readonly cache?: boolean;
    readonly defines?: Readonly<Record<string, string | number>>;
    readonly flags?: readonly string[];
    readonly includeDirs?: readonly string[];
    readonly name?: string;
}
export const makeSourceOptions = (value: ReleasedSourceOptions): SourceOptions => value;
export const readSourceOptions = (value: SourceOptions): ReleasedSourceOptions | Widened<ReleasedSourceOptions> => value;

type FieldsStream = None<Exclude<Paths<ReleasedStream>, Paths<Stream>>>;
interface ReleasedStream  { [Symbol.dispose]: () => void;
readonly device: Device;
dispose: () => void;
isIdle: () => boolean;
park: (options: ParkOptions) => Promise<Disposable>;
record: (options?: {
    readonly timed?: boolean;
}) => GpuEvent;
synchronize: (options?: WaitOptions) => Promise<void>;
waitFor: (event: GpuEvent) => void; }
export const readStream = (value: Stream): ReleasedStream => value;

type FieldsStreamOptions = None<Exclude<Paths<ReleasedStreamOptions>, Paths<StreamOptions>>>;
interface ReleasedStreamOptions {
    readonly dedicatedQueue?: boolean;
    readonly nonBlocking?: boolean;
    readonly priority?: number;
}
export const makeStreamOptions = (value: ReleasedStreamOptions): StreamOptions => value;
export const readStreamOptions = (value: StreamOptions): ReleasedStreamOptions | Widened<ReleasedStreamOptions> => value;

type FieldsTypedArray = None<Exclude<Paths<ReleasedTypedArray>, Paths<TypedArray>>>;
type ReleasedTypedArray = Int8Array | Uint8Array | Uint8ClampedArray | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array | BigInt64Array | BigUint64Array;
export const makeTypedArray = (value: ReleasedTypedArray): TypedArray => value;

type FieldsWaitOptions = None<Exclude<Paths<ReleasedWaitOptions>, Paths<WaitOptions>>>;
interface ReleasedWaitOptions {
    readonly signal?: AbortSignal;
    readonly timeoutMs?: number;
}
export const makeWaitOptions = (value: ReleasedWaitOptions): WaitOptions => value;
export const readWaitOptions = (value: WaitOptions): ReleasedWaitOptions | Widened<ReleasedWaitOptions> => value;

export const use_waitUntil: (what: string, condition: () => boolean, options?: WaitOptions) => Promise<void> = today.waitUntil;
type Options_waitUntil = None<LostOptions<(what: string, condition: () => boolean, options?: WaitOptions) => Promise<void>, typeof today.waitUntil>>;
