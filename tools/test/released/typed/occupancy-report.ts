import * as today from '@gpu/occupancy/report';
import type { AssessOptions, Gate, GateFailure, GateOptions, KernelOccupancy, LaunchRule, NumbersQuery, OccupancyFormat, OccupancyReport, Plan, PlanQuery, RenderOptions } from '@gpu/occupancy/report';
import type { LostEvents, LostOptions, None, Paths, Widened } from './promises.js';
import { TextOptions } from '@gpu/report';

export const use_applyGate: (report: OccupancyReport, options: GateOptions) => OccupancyReport & {
    gate: Gate;
} = today.applyGate;
type Options_applyGate = None<LostOptions<(report: OccupancyReport, options: GateOptions) => OccupancyReport & {
    gate: Gate;
}, typeof today.applyGate>>;
import type { Architecture } from '@gpu/occupancy';

export const use_assessKernels: (kernels: readonly KernelInfo[], options?: AssessOptions) => Promise<OccupancyReport> = today.assessKernels;
type Options_assessKernels = None<LostOptions<(kernels: readonly KernelInfo[], options?: AssessOptions) => Promise<OccupancyReport>, typeof today.assessKernels>>;

type FieldsAssessOptions = None<Exclude<Paths<ReleasedAssessOptions>, Paths<AssessOptions>>>;
interface ReleasedAssessOptions {
    defaults?: OccupancyReport['defaults'];
    demangle?: boolean;
    launches?: LaunchRule[];
    only?: readonly string[];
    onWarning?: (message: string) => void;
}
export const makeAssessOptions = (value: ReleasedAssessOptions): AssessOptions => value;
export const readAssessOptions = (value: AssessOptions): ReleasedAssessOptions | Widened<ReleasedAssessOptions> => value;

export const use_assessQueries: (queries: readonly NumbersQuery[]) => OccupancyReport = today.assessQueries;
type Options_assessQueries = None<LostOptions<(queries: readonly NumbersQuery[]) => OccupancyReport, typeof today.assessQueries>>;
import type { ClusterOccupancy } from '@gpu/occupancy';
import type { ClusterQuery } from '@gpu/occupancy';
import type { Extent } from '@gpu/occupancy';
declare const FORMATS: readonly [
    "text",
    "json",
    "csv",
    "markdown",
    "html"
];

type FieldsGate = None<Exclude<Paths<ReleasedGate>, Paths<Gate>>>;
interface ReleasedGate {
    baseline?: {
        compared: number;
        improved: number;
        added: number;
        removed: number;
    };
    failures: GateFailure[];
    minOccupancy?: number;
    passed: boolean;
    undecided?: string;
}
export const makeGate = (value: ReleasedGate): Gate => value;
export const readGate = (value: Gate): ReleasedGate | Widened<ReleasedGate> => value;

type FieldsGateFailure = None<Exclude<Paths<ReleasedGateFailure>, Paths<GateFailure>>>;
interface ReleasedGateFailure {
    causes: {
        resource: string;
        before: number | boolean;
        after: number | boolean;
    }[];
    kernel: number;
    kind: 'lost-occupancy' | 'began-to-spill' | 'below-floor';
    message: string;
}
export const makeGateFailure = (value: ReleasedGateFailure): GateFailure => value;
export const readGateFailure = (value: GateFailure): ReleasedGateFailure | Widened<ReleasedGateFailure> => value;

type FieldsGateOptions = None<Exclude<Paths<ReleasedGateOptions>, Paths<GateOptions>>>;
interface ReleasedGateOptions {
    baseline?: OccupancyReport;
    minOccupancy?: number;
    only?: readonly string[];
    partlyRead?: boolean;
}
export const makeGateOptions = (value: ReleasedGateOptions): GateOptions => value;
export const readGateOptions = (value: GateOptions): ReleasedGateOptions | Widened<ReleasedGateOptions> => value;
import type { GridTail } from '@gpu/occupancy';

export const use_jsonPieces: (input: OccupancyReport) => Generator<string> = today.jsonPieces;
type Options_jsonPieces = None<LostOptions<(input: OccupancyReport) => Generator<string>, typeof today.jsonPieces>>;
import type { KernelInfo } from '@gpu/occupancy';

type FieldsKernelOccupancy = None<Exclude<Paths<ReleasedKernelOccupancy>, Paths<KernelOccupancy>>>;
interface ReleasedKernelOccupancy extends Omit<KernelInfo, 'origin' | 'stated'>, Partial<Pick<KernelInfo, 'origin' | 'stated'>>, Pick<OccupancyQuery, 'carveout' | 'maxDynamicShared'>, Partial<Occupancy> {
    assumed: ('blockSize' | 'dynamicShared')[];
    blockSize: number;
    demangled?: string;
    dynamicShared: number;
    limits?: Architecture;
    note?: string;
    plan?: Plan;
}
export const makeKernelOccupancy = (value: ReleasedKernelOccupancy): KernelOccupancy => value;
export const readKernelOccupancy = (value: KernelOccupancy): ReleasedKernelOccupancy | Widened<ReleasedKernelOccupancy> => value;
import type { KernelOrigin } from '@gpu/occupancy';

type FieldsLaunchRule = None<Exclude<Paths<ReleasedLaunchRule>, Paths<LaunchRule>>>;
interface ReleasedLaunchRule {
    arch?: string;
    blockSize?: number;
    carveout?: number;
    dynamicShared?: number;
    kernel: string;
}
export const makeLaunchRule = (value: ReleasedLaunchRule): LaunchRule => value;
export const readLaunchRule = (value: LaunchRule): ReleasedLaunchRule | Widened<ReleasedLaunchRule> => value;
import type { Limiter } from '@gpu/occupancy';
import type { NextLevel } from '@gpu/occupancy';

type FieldsNumbersQuery = None<Exclude<Paths<ReleasedNumbersQuery>, Paths<NumbersQuery>>>;
type ReleasedNumbersQuery = Omit<PlanQuery, 'blockSize'> & {
    blockSize?: number;
    name?: string;
};
export const makeNumbersQuery = (value: ReleasedNumbersQuery): NumbersQuery => value;
import type { Occupancy } from '@gpu/occupancy';

type FieldsOccupancyFormat = None<Exclude<Paths<ReleasedOccupancyFormat>, Paths<OccupancyFormat>>>;
type ReleasedOccupancyFormat = (typeof FORMATS)[number];
export const makeOccupancyFormat = (value: ReleasedOccupancyFormat): OccupancyFormat => value;
import type { OccupancyQuery } from '@gpu/occupancy';

type FieldsOccupancyReport = None<Exclude<Paths<ReleasedOccupancyReport>, Paths<OccupancyReport>>>;
interface ReleasedOccupancyReport {
    defaults: Pick<LaunchRule, 'blockSize' | 'dynamicShared'>;
    gate?: Gate;
    kernels: KernelOccupancy[];
    kind: 'occupancy';
    launches: LaunchRule[];
    schemaVersion: 1;
}
export const makeOccupancyReport = (value: ReleasedOccupancyReport): OccupancyReport => value;
export const readOccupancyReport = (value: OccupancyReport): ReleasedOccupancyReport | Widened<ReleasedOccupancyReport> => value;

export const use_parseBaseline: (text: string, path?: string) => OccupancyReport = today.parseBaseline;
type Options_parseBaseline = None<LostOptions<(text: string, path?: string) => OccupancyReport, typeof today.parseBaseline>>;

export const use_parseLaunches: (text: string, path?: string) => LaunchRule[] = today.parseLaunches;
type Options_parseLaunches = None<LostOptions<(text: string, path?: string) => LaunchRule[], typeof today.parseLaunches>>;

type FieldsPlan = None<Exclude<Paths<ReleasedPlan>, Paths<Plan>>>;
interface ReleasedPlan {
    best?: {
        blockSize: number;
        occupancy: number;
    };
    clusters?: ClusterOccupancy & {
        size: number;
    };
    cooperativeCapacity?: number;
    freeShared?: number;
    tail?: GridTail;
    units?: number;
}
export const makePlan = (value: ReleasedPlan): Plan => value;
export const readPlan = (value: Plan): ReleasedPlan | Widened<ReleasedPlan> => value;

type FieldsPlanQuery = None<Exclude<Paths<ReleasedPlanQuery>, Paths<PlanQuery>>>;
interface ReleasedPlanQuery extends OccupancyQuery, Pick<ClusterQuery, 'clusterSize' | 'gridSize' | 'nonPortable'> {
    groups?: readonly number[];
    units?: number;
}
export const makePlanQuery = (value: ReleasedPlanQuery): PlanQuery => value;
export const readPlanQuery = (value: PlanQuery): ReleasedPlanQuery | Widened<ReleasedPlanQuery> => value;

export const use_renderOccupancy: (report: OccupancyReport, format?: OccupancyFormat, options?: RenderOptions) => Promise<string> = today.renderOccupancy;
type Options_renderOccupancy = None<LostOptions<(report: OccupancyReport, format?: OccupancyFormat, options?: RenderOptions) => Promise<string>, typeof today.renderOccupancy>>;

type FieldsRenderOptions = None<Exclude<Paths<ReleasedRenderOptions>, Paths<RenderOptions>>>;
interface ReleasedRenderOptions extends TextOptions {
    gateOnly?: boolean;
    top?: number;
}
export const makeRenderOptions = (value: ReleasedRenderOptions): RenderOptions => value;
export const readRenderOptions = (value: RenderOptions): ReleasedRenderOptions | Widened<ReleasedRenderOptions> => value;
