import * as today from '@gpu/occupancy';
import type { Architecture, ClusterOccupancy, ClusterQuery, CurvePoint, Extent, GridTail, KernelInfo, KernelOrigin, Limiter, NextLevel, Occupancy, OccupancyCurves, OccupancyQuery, ReadOptions } from '@gpu/occupancy';
import type { LostEvents, LostOptions, None, Paths, Widened } from './promises.js';

type FieldsArchitecture = None<Exclude<Paths<ReleasedArchitecture>, Paths<Architecture>>>;
interface ReleasedArchitecture {
    readonly agprs: 'none' | 'separate' | 'unified';
    readonly barriers: number;
    readonly clusters: 'none' | 'nvidia' | 'amd' | 'pooled';
    readonly maxBlocks: number;
    readonly maxBlockSize: number;
    readonly maxRegisters: number;
    readonly maxSharedPerBlock: number;
    readonly name: string;
    readonly rdna: boolean;
    readonly registerFile: number;
    readonly registerStep: number;
    readonly reservedShared: number;
    readonly sgprFile: number;
    readonly sharedSizes: readonly number[];
    readonly sharedStep: number;
    readonly simds: number;
    readonly vendor: 'nvidia' | 'amd';
    readonly waveSize: number;
    readonly wavesPerSimd: number;
}
export const makeArchitecture = (value: ReleasedArchitecture): Architecture => value;
export const readArchitecture = (value: Architecture): ReleasedArchitecture | Widened<ReleasedArchitecture> => value;

export const use_architectureName: (text: string) => string | undefined = today.architectureName;
type Options_architectureName = None<LostOptions<(text: string) => string | undefined, typeof today.architectureName>>;

type FieldsClusterOccupancy = None<Exclude<Paths<ReleasedClusterOccupancy>, Paths<ClusterOccupancy>>>;
interface ReleasedClusterOccupancy {
    maxActiveClusters: number;
    maxClusterSize: number;
    strandedUnits: number;
}
export const readClusterOccupancy = (value: ClusterOccupancy): ReleasedClusterOccupancy | Widened<ReleasedClusterOccupancy> => value;

export const use_clusterOccupancy: (query: ClusterQuery) => ClusterOccupancy = today.clusterOccupancy;
type Options_clusterOccupancy = None<LostOptions<(query: ClusterQuery) => ClusterOccupancy, typeof today.clusterOccupancy>>;

type FieldsClusterQuery = None<Exclude<Paths<ReleasedClusterQuery>, Paths<ClusterQuery>>>;
interface ReleasedClusterQuery extends OccupancyQuery {
    clusterSize?: Extent;
    gridSize?: Extent;
    groups: readonly number[];
    nonPortable?: boolean;
    requiredClusterSize?: Extent;
}
export const makeClusterQuery = (value: ReleasedClusterQuery): ClusterQuery => value;
export const readClusterQuery = (value: ClusterQuery): ReleasedClusterQuery | Widened<ReleasedClusterQuery> => value;

export const use_cooperativeCapacity: (query: OccupancyQuery & {
    units: number;
}) => number = today.cooperativeCapacity;
type Options_cooperativeCapacity = None<LostOptions<(query: OccupancyQuery & {
    units: number;
}) => number, typeof today.cooperativeCapacity>>;

type FieldsCurvePoint = None<Exclude<Paths<ReleasedCurvePoint>, Paths<CurvePoint>>>;
interface ReleasedCurvePoint {
    blocksPerUnit: number;
    occupancy: number;
    value: number;
}
export const readCurvePoint = (value: CurvePoint): ReleasedCurvePoint | Widened<ReleasedCurvePoint> => value;

type FieldsExtent = None<Exclude<Paths<ReleasedExtent>, Paths<Extent>>>;
type ReleasedExtent = number | readonly number[];
export const makeExtent = (value: ReleasedExtent): Extent => value;

export const use_findArchitecture: (text: string) => Architecture | undefined = today.findArchitecture;
type Options_findArchitecture = None<LostOptions<(text: string) => Architecture | undefined, typeof today.findArchitecture>>;

export const use_freeSharedMemory: (query: OccupancyQuery, wanted?: {
    blocksPerUnit?: number;
    occupancy?: number;
}) => number | null = today.freeSharedMemory;
type Options_freeSharedMemory = None<LostOptions<(query: OccupancyQuery, wanted?: {
    blocksPerUnit?: number;
    occupancy?: number;
}) => number | null, typeof today.freeSharedMemory>>;

type FieldsGridTail = None<Exclude<Paths<ReleasedGridTail>, Paths<GridTail>>>;
interface ReleasedGridTail {
    efficiency: number;
    tailBlocks: number;
    tailFill: number;
    waves: number;
}
export const makeGridTail = (value: ReleasedGridTail): GridTail => value;
export const readGridTail = (value: GridTail): ReleasedGridTail | Widened<ReleasedGridTail> => value;

export const use_gridTail: (query: OccupancyQuery & {
    units: number;
    gridSize: number;
}) => GridTail | null = today.gridTail;
type Options_gridTail = None<LostOptions<(query: OccupancyQuery & {
    units: number;
    gridSize: number;
}) => GridTail | null, typeof today.gridTail>>;

type FieldsKernelInfo = None<Exclude<Paths<ReleasedKernelInfo>, Paths<KernelInfo>>>;
interface ReleasedKernelInfo {
    agprs?: number;
    arch: string;
    barriers?: number;
    blockSize?: number;
    cuMode?: boolean;
    dynamicShared?: number;
    maxBlockSize?: number;
    name: string;
    origin: KernelOrigin;
    registers: number;
    requiredClusterSize?: [
        number,
        number,
        number
    ];
    scratchBytes: number;
    sgprs?: number;
    spillBytes?: number;
    spills?: boolean;
    stated: Record<string, string | number | boolean | number[]>;
    staticShared: number;
    target: string;
    waveSize?: 32 | 64;
}
export const makeKernelInfo = (value: ReleasedKernelInfo): KernelInfo => value;
export const readKernelInfo = (value: KernelInfo): ReleasedKernelInfo | Widened<ReleasedKernelInfo> => value;

type FieldsKernelOrigin = None<Exclude<Paths<ReleasedKernelOrigin>, Paths<KernelOrigin>>>;
interface ReleasedKernelOrigin {
    file?: string;
    format: 'cubin' | 'code-object' | 'build-log';
    member?: string;
    unlinked?: true;
}
export const makeKernelOrigin = (value: ReleasedKernelOrigin): KernelOrigin => value;
export const readKernelOrigin = (value: KernelOrigin): ReleasedKernelOrigin | Widened<ReleasedKernelOrigin> => value;

type FieldsLimiter = None<Exclude<Paths<ReleasedLimiter>, Paths<Limiter>>>;
type ReleasedLimiter = 'registers' | 'sgprs' | 'shared' | 'barriers' | 'waves' | 'blocks' | 'launch-bounds';
export const makeLimiter = (value: ReleasedLimiter): Limiter => value;

type FieldsNextLevel = None<Exclude<Paths<ReleasedNextLevel>, Paths<NextLevel>>>;
interface ReleasedNextLevel {
    blocksPerUnit: number;
    change: Partial<Omit<OccupancyQuery, 'arch'>>;
    occupancy: number;
    summary: string;
}
export const makeNextLevel = (value: ReleasedNextLevel): NextLevel => value;
export const readNextLevel = (value: NextLevel): ReleasedNextLevel | Widened<ReleasedNextLevel> => value;

type FieldsOccupancy = None<Exclude<Paths<ReleasedOccupancy>, Paths<Occupancy>>>;
interface ReleasedOccupancy {
    blocksPerUnit: number;
    compilerWavesPerSimd?: number;
    limiters: Limiter[];
    next: NextLevel | null;
    occupancy: number;
    reason?: string;
    wavesPerUnit: number;
}
export const makeOccupancy = (value: ReleasedOccupancy): Occupancy => value;
export const readOccupancy = (value: Occupancy): ReleasedOccupancy | Widened<ReleasedOccupancy> => value;

export const use_occupancy: (query: OccupancyQuery) => Occupancy = today.occupancy;
type Options_occupancy = None<LostOptions<(query: OccupancyQuery) => Occupancy, typeof today.occupancy>>;

type FieldsOccupancyCurves = None<Exclude<Paths<ReleasedOccupancyCurves>, Paths<OccupancyCurves>>>;
interface ReleasedOccupancyCurves {
    blockSize: CurvePoint[];
    registers: CurvePoint[];
    shared: CurvePoint[];
}
export const readOccupancyCurves = (value: OccupancyCurves): ReleasedOccupancyCurves | Widened<ReleasedOccupancyCurves> => value;

export const use_occupancyCurves: (query: OccupancyQuery) => OccupancyCurves = today.occupancyCurves;
type Options_occupancyCurves = None<LostOptions<(query: OccupancyQuery) => OccupancyCurves, typeof today.occupancyCurves>>;

type FieldsOccupancyQuery = None<Exclude<Paths<ReleasedOccupancyQuery>, Paths<OccupancyQuery>>>;
interface ReleasedOccupancyQuery {
    agprs?: number;
    arch: string | Architecture;
    barriers?: number;
    blockSize: number;
    carveout?: number;
    cuMode?: boolean;
    dynamicShared?: number;
    maxBlockSize?: number;
    maxDynamicShared?: number;
    registers: number;
    sgprs?: number;
    staticShared?: number;
    waveSize?: number;
}
export const makeOccupancyQuery = (value: ReleasedOccupancyQuery): OccupancyQuery => value;
export const readOccupancyQuery = (value: OccupancyQuery): ReleasedOccupancyQuery | Widened<ReleasedOccupancyQuery> => value;

export const use_readKernels: (pathOrBytes: string | Uint8Array | ArrayBuffer, options?: ReadOptions) => Promise<KernelInfo[]> = today.readKernels;
type Options_readKernels = None<LostOptions<(pathOrBytes: string | Uint8Array | ArrayBuffer, options?: ReadOptions) => Promise<KernelInfo[]>, typeof today.readKernels>>;

type FieldsReadOptions = None<Exclude<Paths<ReleasedReadOptions>, Paths<ReadOptions>>>;
interface ReleasedReadOptions {
    arch?: (arch: string) => boolean;
    logArch?: string;
    onWarning?: (message: string) => void;
}
export const makeReadOptions = (value: ReleasedReadOptions): ReadOptions => value;
export const readReadOptions = (value: ReadOptions): ReleasedReadOptions | Widened<ReleasedReadOptions> => value;

export const use_suggestBlockSize: (query: Omit<OccupancyQuery, 'blockSize'> & {
    units: number;
}) => {
    blockSize: number;
    minGridSize: number;
} = today.suggestBlockSize;
type Options_suggestBlockSize = None<LostOptions<(query: Omit<OccupancyQuery, 'blockSize'> & {
    units: number;
}) => {
    blockSize: number;
    minGridSize: number;
}, typeof today.suggestBlockSize>>;
