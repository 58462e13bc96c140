import * as today from '@gpu/coop-streams';
import type { BarrierCurve, BarrierOptions, BarrierPoint, Conformance, ConformanceOptions, CoopFormat, CoopReport, Cost, Expectation, GridFailure, GridShape, LaunchKind, LaunchShape, Mode, Policy, Probe, RatioBounds, RepeatSettings, Scenario, ScenarioLaunch, ScenarioStream, ShapeOutcome, Statement, Timeline, Trace, TracedLaunch, TracedStream } from '@gpu/coop-streams';
import type { LostEvents, LostOptions, None, Paths, Widened } from './promises.js';
import { BlockQuery } from '@gpu/hip-native';
import type { Check } from '@gpu/check';
import type { Device } from '@gpu/hip-native';
import type { DeviceInfo } from '@gpu/hip-native';
import type { Dim } from '@gpu/hip-native';
import { Kernel } from '@gpu/hip-native';
import type { Report } from '@gpu/report';
import { TextOptions } from '@gpu/report';
import type { WaitOptions } from '@gpu/hip-native';

export const use_barrierCost: (device: Device, options?: BarrierOptions) => Promise<BarrierCurve> = today.barrierCost;
type Options_barrierCost = None<LostOptions<(device: Device, options?: BarrierOptions) => Promise<BarrierCurve>, typeof today.barrierCost>>;

type FieldsBarrierCurve = None<Exclude<Paths<ReleasedBarrierCurve>, Paths<BarrierCurve>>>;
interface ReleasedBarrierCurve {
    blockSize: number;
    disturbance?: string;
    points: BarrierPoint[];
}
export const readBarrierCurve = (value: BarrierCurve): ReleasedBarrierCurve | Widened<ReleasedBarrierCurve> => value;

type FieldsBarrierOptions = None<Exclude<Paths<ReleasedBarrierOptions>, Paths<BarrierOptions>>>;
interface ReleasedBarrierOptions extends WaitOptions {
    readonly blockSize?: number;
    readonly grids?: readonly number[];
    readonly repeats?: number;
    readonly rounds?: number;
}
export const makeBarrierOptions = (value: ReleasedBarrierOptions): BarrierOptions => value;
export const readBarrierOptions = (value: BarrierOptions): ReleasedBarrierOptions | Widened<ReleasedBarrierOptions> => value;

type FieldsBarrierPoint = None<Exclude<Paths<ReleasedBarrierPoint>, Paths<BarrierPoint>>>;
interface ReleasedBarrierPoint {
    barrierUs: Cost;
    blocks: number;
    relaunchUs: Cost;
}
export const readBarrierPoint = (value: BarrierPoint): ReleasedBarrierPoint | Widened<ReleasedBarrierPoint> => value;

export const use_checks: Widened<readonly Check[]> = today.checks;
declare const checks: readonly Check[];

type FieldsConformance = None<Exclude<Paths<ReleasedConformance>, Paths<Conformance>>>;
interface ReleasedConformance {
    failures: GridFailure[];
    getters: ShapeOutcome[];
    missingGetters: string[];
    passed: boolean;
    sync: ShapeOutcome[];
}
export const readConformance = (value: Conformance): ReleasedConformance | Widened<ReleasedConformance> => value;

type FieldsConformanceOptions = None<Exclude<Paths<ReleasedConformanceOptions>, Paths<ConformanceOptions>>>;
interface ReleasedConformanceOptions extends WaitOptions {
    readonly rounds?: readonly number[];
    readonly shapes?: readonly GridShape[];
}
export const makeConformanceOptions = (value: ReleasedConformanceOptions): ConformanceOptions => value;
export const readConformanceOptions = (value: ConformanceOptions): ReleasedConformanceOptions | Widened<ReleasedConformanceOptions> => value;

export const use_cooperativeGrid: (kernel: Kernel, query: BlockQuery) => number = today.cooperativeGrid;
type Options_cooperativeGrid = None<LostOptions<(kernel: Kernel, query: BlockQuery) => number, typeof today.cooperativeGrid>>;

type FieldsCoopFormat = None<Exclude<Paths<ReleasedCoopFormat>, Paths<CoopFormat>>>;
type ReleasedCoopFormat = (typeof FORMATS)[number];
export const makeCoopFormat = (value: ReleasedCoopFormat): CoopFormat => value;

type FieldsCoopReport = None<Exclude<Paths<ReleasedCoopReport>, Paths<CoopReport>>>;
interface ReleasedCoopReport extends Report {
    timeline?: Timeline;
}
export const makeCoopReport = (value: ReleasedCoopReport): CoopReport => value;
export const readCoopReport = (value: CoopReport): ReleasedCoopReport | Widened<ReleasedCoopReport> => value;

type FieldsCost = None<Exclude<Paths<ReleasedCost>, Paths<Cost>>>;
interface ReleasedCost {
    median: number;
    samples: number[];
    spread: number;
}
export const readCost = (value: Cost): ReleasedCost | Widened<ReleasedCost> => value;

type FieldsExpectation = None<Exclude<Paths<ReleasedExpectation>, Paths<Expectation>>>;
type ReleasedExpectation = {
    overlaps: [
        string,
        string
    ];
} | {
    after: [
        later: string,
        earlier: string
    ];
} | {
    ratio: RatioBounds;
};
export const makeExpectation = (value: ReleasedExpectation): Expectation => value;
interface Extent {
    block: Triple;
    grid: Triple;
}
declare const FORMATS: readonly [
    "text",
    "json",
    "junit",
    "html",
    "trace",
    "markdown",
    "csv"
];

export const use_gridConformance: (device: Device, options?: ConformanceOptions) => Promise<Conformance> = today.gridConformance;
type Options_gridConformance = None<LostOptions<(device: Device, options?: ConformanceOptions) => Promise<Conformance>, typeof today.gridConformance>>;

type FieldsGridFailure = None<Exclude<Paths<ReleasedGridFailure>, Paths<GridFailure>>>;
interface ReleasedGridFailure {
    expected: string;
    seen: string;
    shape: string;
    thread: string;
    what: string;
}
export const readGridFailure = (value: GridFailure): ReleasedGridFailure | Widened<ReleasedGridFailure> => value;

type FieldsGridShape = None<Exclude<Paths<ReleasedGridShape>, Paths<GridShape>>>;
interface ReleasedGridShape {
    readonly block: Dim;
    readonly grid: Dim | 'capacity';
}
export const makeGridShape = (value: ReleasedGridShape): GridShape => value;
export const readGridShape = (value: GridShape): ReleasedGridShape | Widened<ReleasedGridShape> => value;

type FieldsLaunchKind = None<Exclude<Paths<ReleasedLaunchKind>, Paths<LaunchKind>>>;
type ReleasedLaunchKind = 'cooperative' | 'ordinary' | 'cluster';
export const makeLaunchKind = (value: ReleasedLaunchKind): LaunchKind => value;

type FieldsLaunchShape = None<Exclude<Paths<ReleasedLaunchShape>, Paths<LaunchShape>>>;
interface ReleasedLaunchShape {
    blocks: number;
    capacity: number;
    clusterSize?: number;
    delayMs: number;
    durationMs: number;
    kind: LaunchKind;
    name: string;
    shared: number;
    stream: string;
    threads: number;
    waitFor: string[];
}
export const makeLaunchShape = (value: ReleasedLaunchShape): LaunchShape => value;
export const readLaunchShape = (value: LaunchShape): ReleasedLaunchShape | Widened<ReleasedLaunchShape> => value;

type FieldsMode = None<Exclude<Paths<ReleasedMode>, Paths<Mode>>>;
type ReleasedMode = 'least' | 'half' | 'full';
export const makeMode = (value: ReleasedMode): Mode => value;

export const use_modeScenario: (mode: Mode, info: Pick<DeviceInfo, 'vendor'>, expect?: Policy) => Scenario = today.modeScenario;
type Options_modeScenario = None<LostOptions<(mode: Mode, info: Pick<DeviceInfo, 'vendor'>, expect?: Policy) => Scenario, typeof today.modeScenario>>;

type FieldsPolicy = None<Exclude<Paths<ReleasedPolicy>, Paths<Policy>>>;
type ReleasedPolicy = 'serialized' | 'concurrent';
export const makePolicy = (value: ReleasedPolicy): Policy => value;

type FieldsProbe = None<Exclude<Paths<ReleasedProbe>, Paths<Probe>>>;
type ReleasedProbe = 'queues' | 'priority' | 'barrier';
export const makeProbe = (value: ReleasedProbe): Probe => value;

type FieldsRatioBounds = None<Exclude<Paths<ReleasedRatioBounds>, Paths<RatioBounds>>>;
interface ReleasedRatioBounds {
    max?: number;
    min?: number;
    of: string[];
    to: string[];
}
export const makeRatioBounds = (value: ReleasedRatioBounds): RatioBounds => value;
export const readRatioBounds = (value: RatioBounds): ReleasedRatioBounds | Widened<ReleasedRatioBounds> => value;

export const use_readScenario: (file: string) => Promise<Scenario> = today.readScenario;
type Options_readScenario = None<LostOptions<(file: string) => Promise<Scenario>, typeof today.readScenario>>;

export const use_renderCoop: (report: CoopReport, format?: CoopFormat, options?: TextOptions) => string = today.renderCoop;
type Options_renderCoop = None<LostOptions<(report: CoopReport, format?: CoopFormat, options?: TextOptions) => string, typeof today.renderCoop>>;

type FieldsRepeatSettings = None<Exclude<Paths<ReleasedRepeatSettings>, Paths<RepeatSettings>>>;
interface ReleasedRepeatSettings extends WaitOptions {
    readonly repeats?: number;
}
export const makeRepeatSettings = (value: ReleasedRepeatSettings): RepeatSettings => value;
export const readRepeatSettings = (value: RepeatSettings): ReleasedRepeatSettings | Widened<ReleasedRepeatSettings> => value;

export const use_runMode: (device: Device, mode: Mode, settings?: RepeatSettings & {
    readonly expect?: Policy;
}) => Promise<CoopReport> = today.runMode;
type Options_runMode = None<LostOptions<(device: Device, mode: Mode, settings?: RepeatSettings & {
    readonly expect?: Policy;
}) => Promise<CoopReport>, typeof today.runMode>>;

export const use_runProbes: (device: Device, probes: readonly Probe[], settings?: RepeatSettings) => Promise<CoopReport> = today.runProbes;
type Options_runProbes = None<LostOptions<(device: Device, probes: readonly Probe[], settings?: RepeatSettings) => Promise<CoopReport>, typeof today.runProbes>>;

export const use_runScenario: (device: Device, scenario: Scenario, settings?: RepeatSettings) => Promise<CoopReport & {
    timeline: Timeline;
}> = today.runScenario;
type Options_runScenario = None<LostOptions<(device: Device, scenario: Scenario, settings?: RepeatSettings) => Promise<CoopReport & {
    timeline: Timeline;
}>, typeof today.runScenario>>;

type FieldsScenario = None<Exclude<Paths<ReleasedScenario>, Paths<Scenario>>>;
interface ReleasedScenario {
    expect?: Expectation[];
    launches: ScenarioLaunch[];
    name?: string;
    schemaVersion?: 1;
    streams?: ScenarioStream[];
}
export const makeScenario = (value: ReleasedScenario): Scenario => value;
export const readScenario = (value: Scenario): ReleasedScenario | Widened<ReleasedScenario> => value;

type FieldsScenarioLaunch = None<Exclude<Paths<ReleasedScenarioLaunch>, Paths<ScenarioLaunch>>>;
interface ReleasedScenarioLaunch {
    blocks?: number | string;
    clusterSize?: number;
    delayMs?: number;
    durationMs?: number;
    kind?: LaunchKind;
    name: string;
    shared?: number | string;
    stream?: string;
    threads?: number;
    waitFor?: string[];
}
export const makeScenarioLaunch = (value: ReleasedScenarioLaunch): ScenarioLaunch => value;
export const readScenarioLaunch = (value: ScenarioLaunch): ReleasedScenarioLaunch | Widened<ReleasedScenarioLaunch> => value;

type FieldsScenarioStream = None<Exclude<Paths<ReleasedScenarioStream>, Paths<ScenarioStream>>>;
interface ReleasedScenarioStream {
    name: string;
    priority?: 'high' | 'normal' | 'low' | number;
}
export const makeScenarioStream = (value: ReleasedScenarioStream): ScenarioStream => value;
export const readScenarioStream = (value: ScenarioStream): ReleasedScenarioStream | Widened<ReleasedScenarioStream> => value;

type FieldsShapeOutcome = None<Exclude<Paths<ReleasedShapeOutcome>, Paths<ShapeOutcome>>>;
interface ReleasedShapeOutcome extends Extent {
    failure?: GridFailure;
    reason?: string;
    status: 'pass' | 'fail' | 'left-out' | 'disturbed';
}
export const readShapeOutcome = (value: ShapeOutcome): ReleasedShapeOutcome | Widened<ReleasedShapeOutcome> => value;

type FieldsStatement = None<Exclude<Paths<ReleasedStatement>, Paths<Statement>>>;
interface ReleasedStatement {
    cases: string[][];
    id: 'cooperative-overlapped' | 'cooperative-serialized' | 'cooperative-queued' | 'cooperative-split' | 'ordinary-beside-cooperative' | 'ordinary-excluded' | 'ordinary-queued' | 'ordinary-overlapped' | 'ordinary-serialized' | 'in-rounds' | 'priority-honoured' | 'priority-ignored' | 'held-by-delay';
    text: string;
}
export const makeStatement = (value: ReleasedStatement): Statement => value;
export const readStatement = (value: Statement): ReleasedStatement | Widened<ReleasedStatement> => value;

type FieldsTimeline = None<Exclude<Paths<ReleasedTimeline>, Paths<Timeline>>>;
interface ReleasedTimeline extends Trace {
    name: string;
    overlaps: {
        launches: [
            string,
            string
        ];
        overlapMs: number;
    }[];
    statements: Statement[];
}
export const makeTimeline = (value: ReleasedTimeline): Timeline => value;
export const readTimeline = (value: Timeline): ReleasedTimeline | Widened<ReleasedTimeline> => value;

type FieldsTrace = None<Exclude<Paths<ReleasedTrace>, Paths<Trace>>>;
interface ReleasedTrace {
    disturbance?: string;
    launches: TracedLaunch[];
    spanMs: number;
    streams: TracedStream[];
}
export const makeTrace = (value: ReleasedTrace): Trace => value;
export const readTrace = (value: Trace): ReleasedTrace | Widened<ReleasedTrace> => value;

type FieldsTracedLaunch = None<Exclude<Paths<ReleasedTracedLaunch>, Paths<TracedLaunch>>>;
interface ReleasedTracedLaunch extends LaunchShape {
    blockEndMs: number[];
    blockStartMs: number[];
    blockUnit: number[];
    endMs: number;
    peakBlocks: number;
    queuedMs: number;
    readyMs: number;
    spanMs: number;
    startMs: number;
    timer?: {
        startMs: number;
        endMs: number;
    };
}
export const makeTracedLaunch = (value: ReleasedTracedLaunch): TracedLaunch => value;
export const readTracedLaunch = (value: TracedLaunch): ReleasedTracedLaunch | Widened<ReleasedTracedLaunch> => value;

type FieldsTracedStream = None<Exclude<Paths<ReleasedTracedStream>, Paths<TracedStream>>>;
interface ReleasedTracedStream {
    name: string;
    priority: number;
}
export const makeTracedStream = (value: ReleasedTracedStream): TracedStream => value;
export const readTracedStream = (value: TracedStream): ReleasedTracedStream | Widened<ReleasedTracedStream> => value;
type Triple = [
    x: number,
    y: number,
    z: number
];
