import * as today from '@gpu/hmm-oversub';
import type { Access, Best, Chunk, Damage, Failure, ForEachOptions, Layout, Link, Observations, Pattern, Phase, Plan, PlanFormat, PlannedPoint, Rate, Run, RunOptions, RunProgress, StagedArray, StageOptions, Strategy, SweepDetails, SweepOptions, Throughput, Use, Workload, WorkloadOptions } from '@gpu/hmm-oversub';
import type { LostEvents, LostOptions, None, Paths, Widened } from './promises.js';
import { BackendOptions } from '@gpu/hip-native';
import type { Check } from '@gpu/check';
import { Device } from '@gpu/hip-native';
import type { Region } from '@gpu/hip-native';
import { Report } from '@gpu/report';
import { ReportFormat } from '@gpu/report';
import { Sweep } from '@gpu/report';
import { TextOptions } from '@gpu/report';
import { TypedArray } from '@gpu/hip-native';
import { WaitOptions } from '@gpu/hip-native';

type FieldsAccess = None<Exclude<Paths<ReleasedAccess>, Paths<Access>>>;
type ReleasedAccess = 'sequential' | 'strided' | 'random';
export const makeAccess = (value: ReleasedAccess): Access => value;

type FieldsBest = None<Exclude<Paths<ReleasedBest>, Paths<Best>>>;
interface ReleasedBest {
    readonly lead?: number;
    readonly names: string[];
    readonly ratio: number;
    readonly throughput: number;
}
export const makeBest = (value: ReleasedBest): Best => value;
export const readBest = (value: Best): ReleasedBest | Widened<ReleasedBest> => value;

export const use_checks: Widened<readonly Check[]> = today.checks;
declare const checks: readonly Check[];

type FieldsChunk = None<Exclude<Paths<ReleasedChunk>, Paths<Chunk>>>;
interface ReleasedChunk {
    readonly byteOffset: number;
    readonly data: Region<'device'>;
}
export const readChunk = (value: Chunk): ReleasedChunk | Widened<ReleasedChunk> => value;

type FieldsDamage = None<Exclude<Paths<ReleasedDamage>, Paths<Damage>>>;
interface ReleasedDamage {
    readonly badWords: number;
    readonly due: number;
    readonly firstBadOffset: number;
    readonly foundBy: 'device' | 'host';
    readonly seen: number;
}
export const makeDamage = (value: ReleasedDamage): Damage => value;
export const readDamage = (value: Damage): ReleasedDamage | Widened<ReleasedDamage> => value;

type FieldsFailure = None<Exclude<Paths<ReleasedFailure>, Paths<Failure>>>;
interface ReleasedFailure {
    readonly detail: string;
    readonly kind: 'crashed' | 'hung' | 'allocation' | 'error';
    readonly phase: Phase;
    readonly pid?: number;
    readonly worker: number;
}
export const makeFailure = (value: ReleasedFailure): Failure => value;
export const readFailure = (value: Failure): ReleasedFailure | Widened<ReleasedFailure> => value;

type FieldsForEachOptions = None<Exclude<Paths<ReleasedForEachOptions>, Paths<ForEachOptions>>>;
interface ReleasedForEachOptions extends WaitOptions {
    readonly onProgress?: (doneBytes: number) => void;
    readonly use?: Use;
}
export const makeForEachOptions = (value: ReleasedForEachOptions): ForEachOptions => value;
export const readForEachOptions = (value: ForEachOptions): ReleasedForEachOptions | Widened<ReleasedForEachOptions> => value;

type FieldsLayout = None<Exclude<Paths<ReleasedLayout>, Paths<Layout>>>;
interface ReleasedLayout {
    readonly chunkBytes: number;
    readonly overflowBytes: number;
    readonly residentBytes: number;
}
export const makeLayout = (value: ReleasedLayout): Layout => value;
export const readLayout = (value: Layout): ReleasedLayout | Widened<ReleasedLayout> => value;

type FieldsLink = None<Exclude<Paths<ReleasedLink>, Paths<Link>>>;
interface ReleasedLink {
    readonly oneWay: Rate;
    readonly twoWay: Rate;
}
export const makeLink = (value: ReleasedLink): Link => value;
export const readLink = (value: Link): ReleasedLink | Widened<ReleasedLink> => value;

type FieldsObservations = None<Exclude<Paths<ReleasedObservations>, Paths<Observations>>>;
interface ReleasedObservations {
    allocateMs?: number;
    readonly damage: (Damage & {
        readonly worker: number;
        readonly pattern: Pattern;
    })[];
    failure?: Failure;
    readonly passMs: number[];
    peak?: {
        readonly freeBeforeBytes: number;
        readonly takenBytes: number;
        readonly hostBytes: number;
    };
    phase: Phase;
    verified?: {
        readonly deviceBytes: number;
        readonly hostBytes: number;
    };
    verifyMs?: number;
}
export const makeObservations = (value: ReleasedObservations): Observations => value;
export const readObservations = (value: Observations): ReleasedObservations | Widened<ReleasedObservations> => value;

type FieldsPattern = None<Exclude<Paths<ReleasedPattern>, Paths<Pattern>>>;
type ReleasedPattern = 'unique' | 'constant';
export const makePattern = (value: ReleasedPattern): Pattern => value;

type FieldsPhase = None<Exclude<Paths<ReleasedPhase>, Paths<Phase>>>;
type ReleasedPhase = 'starting' | 'measuring the link' | 'allocating' | 'filling' | 'running passes' | 'verifying' | 'ending';
export const makePhase = (value: ReleasedPhase): Phase => value;

type FieldsPlan = None<Exclude<Paths<ReleasedPlan>, Paths<Plan>>>;
interface ReleasedPlan {
    readonly deviceBytes: number;
    readonly hostBytes: number;
    readonly layout: Layout;
    readonly notes: string[];
    readonly pinnedBytes: number;
    readonly ratio: number;
    readonly safety: string[];
    readonly totalBytes: number;
    readonly warnings: string[];
    readonly workload: Workload;
}
export const makePlan = (value: ReleasedPlan): Plan => value;
export const readPlan = (value: Plan): ReleasedPlan | Widened<ReleasedPlan> => value;

type FieldsPlanFormat = None<Exclude<Paths<ReleasedPlanFormat>, Paths<PlanFormat>>>;
type ReleasedPlanFormat = 'text' | 'json' | 'csv' | 'markdown' | 'html';
export const makePlanFormat = (value: ReleasedPlanFormat): PlanFormat => value;

type FieldsPlannedPoint = None<Exclude<Paths<ReleasedPlannedPoint>, Paths<PlannedPoint>>>;
interface ReleasedPlannedPoint {
    readonly options: Pick<WorkloadOptions, 'strategy' | 'ratio' | 'advise' | 'prefetch'>;
    readonly plan?: Plan;
    readonly ratio: number;
    readonly refusal?: string;
    readonly series: string;
}
export const makePlannedPoint = (value: ReleasedPlannedPoint): PlannedPoint => value;
export const readPlannedPoint = (value: PlannedPoint): ReleasedPlannedPoint | Widened<ReleasedPlannedPoint> => value;

export const use_planOversub: (options?: RunOptions) => Promise<Plan> = today.planOversub;
type Options_planOversub = None<LostOptions<(options?: RunOptions) => Promise<Plan>, typeof today.planOversub>>;

export const use_planSweep: (options?: SweepOptions) => Promise<PlannedPoint[]> = today.planSweep;
type Options_planSweep = None<LostOptions<(options?: SweepOptions) => Promise<PlannedPoint[]>, typeof today.planSweep>>;

type FieldsRate = None<Exclude<Paths<ReleasedRate>, Paths<Rate>>>;
interface ReleasedRate {
    readonly median: number;
    readonly spread: number;
}
export const makeRate = (value: ReleasedRate): Rate => value;
export const readRate = (value: Rate): ReleasedRate | Widened<ReleasedRate> => value;

export const use_renderPlan: (plan: Plan | PlannedPoint[], format?: PlanFormat, options?: TextOptions) => string = today.renderPlan;
type Options_renderPlan = None<LostOptions<(plan: Plan | PlannedPoint[], format?: PlanFormat, options?: TextOptions) => string, typeof today.renderPlan>>;

export const use_renderRun: (run: Run, format?: ReportFormat, options?: TextOptions) => string = today.renderRun;
type Options_renderRun = None<LostOptions<(run: Run, format?: ReportFormat, options?: TextOptions) => string, typeof today.renderRun>>;

type FieldsRun = None<Exclude<Paths<ReleasedRun>, Paths<Run>>>;
interface ReleasedRun extends Report {
    readonly link?: Link;
    readonly observed: Observations;
    readonly plan: Plan;
    readonly throughput?: Throughput;
}
export const makeRun = (value: ReleasedRun): Run => value;
export const readRun = (value: Run): ReleasedRun | Widened<ReleasedRun> => value;

type FieldsRunOptions = None<Exclude<Paths<ReleasedRunOptions>, Paths<RunOptions>>>;
interface ReleasedRunOptions extends WorkloadOptions, BackendOptions {
    readonly device?: number;
    readonly onProgress?: (progress: RunProgress) => void;
    readonly signal?: AbortSignal;
    readonly timeoutMs?: number;
}
export const makeRunOptions = (value: ReleasedRunOptions): RunOptions => value;
export const readRunOptions = (value: RunOptions): ReleasedRunOptions | Widened<ReleasedRunOptions> => value;

export const use_runOversub: (options?: RunOptions) => Promise<Run> = today.runOversub;
type Options_runOversub = None<LostOptions<(options?: RunOptions) => Promise<Run>, typeof today.runOversub>>;

type FieldsRunProgress = None<Exclude<Paths<ReleasedRunProgress>, Paths<RunProgress>>>;
interface ReleasedRunProgress {
    readonly doneBytes: number;
    readonly pass?: number;
    readonly phase: Phase;
    readonly pids: readonly number[];
    readonly plan: Plan;
    readonly throughput?: number;
}
export const readRunProgress = (value: RunProgress): ReleasedRunProgress | Widened<ReleasedRunProgress> => value;

export const use_stageArray: (device: Device, size: number | string, options?: StageOptions) => Promise<StagedArray> = today.stageArray;
type Options_stageArray = None<LostOptions<(device: Device, size: number | string, options?: StageOptions) => Promise<StagedArray>, typeof today.stageArray>>;

type FieldsStagedArray = None<Exclude<Paths<ReleasedStagedArray>, Paths<StagedArray>>>;
interface ReleasedStagedArray  { [Symbol.dispose]: () => void;
readonly byteLength: number;
dispose: () => void;
forEach: (launch: (chunk: Chunk) => void, options?: ForEachOptions) => Promise<void>;
readonly layout: Layout;
readInto: <T extends TypedArray>(target: T, byteOffset?: number, options?: WaitOptions) => Promise<T>;
write: (data: TypedArray, byteOffset?: number, options?: WaitOptions) => Promise<void>; }
export const readStagedArray = (value: StagedArray): ReleasedStagedArray => value;

type FieldsStageOptions = None<Exclude<Paths<ReleasedStageOptions>, Paths<StageOptions>>>;
interface ReleasedStageOptions extends WaitOptions {
    readonly budget?: number | string;
    readonly chunkSize?: number | string;
    readonly itemBytes?: number;
}
export const makeStageOptions = (value: ReleasedStageOptions): StageOptions => value;
export const readStageOptions = (value: StageOptions): ReleasedStageOptions | Widened<ReleasedStageOptions> => value;
declare const strategies: readonly [
    "staged",
    "zero-copy",
    "managed"
];

type FieldsStrategy = None<Exclude<Paths<ReleasedStrategy>, Paths<Strategy>>>;
type ReleasedStrategy = (typeof strategies)[number];
export const makeStrategy = (value: ReleasedStrategy): Strategy => value;

type FieldsSweepDetails = None<Exclude<Paths<ReleasedSweepDetails>, Paths<SweepDetails>>>;
interface ReleasedSweepDetails {
    readonly best: Best[];
    readonly link: Link;
}
export const makeSweepDetails = (value: ReleasedSweepDetails): SweepDetails => value;
export const readSweepDetails = (value: SweepDetails): ReleasedSweepDetails | Widened<ReleasedSweepDetails> => value;

type FieldsSweepOptions = None<Exclude<Paths<ReleasedSweepOptions>, Paths<SweepOptions>>>;
interface ReleasedSweepOptions extends Omit<RunOptions, 'strategy' | 'ratio' | 'size' | 'onProgress'> {
    readonly onProgress?: (progress: RunProgress & {
        readonly point: number;
        readonly points: number;
    }) => void;
    readonly ratios?: readonly number[];
    readonly strategies?: readonly Strategy[];
}
export const makeSweepOptions = (value: ReleasedSweepOptions): SweepOptions => value;
export const readSweepOptions = (value: SweepOptions): ReleasedSweepOptions | Widened<ReleasedSweepOptions> => value;

export const use_sweepOversub: (options?: SweepOptions) => Promise<Sweep<SweepDetails>> = today.sweepOversub;
type Options_sweepOversub = None<LostOptions<(options?: SweepOptions) => Promise<Sweep<SweepDetails>>, typeof today.sweepOversub>>;

type FieldsThroughput = None<Exclude<Paths<ReleasedThroughput>, Paths<Throughput>>>;
interface ReleasedThroughput {
    readonly ceiling?: Rate;
    readonly overflow?: Rate;
    readonly samples: number[];
    readonly workingSet: Rate;
}
export const makeThroughput = (value: ReleasedThroughput): Throughput => value;
export const readThroughput = (value: Throughput): ReleasedThroughput | Widened<ReleasedThroughput> => value;

type FieldsUse = None<Exclude<Paths<ReleasedUse>, Paths<Use>>>;
type ReleasedUse = 'read-write' | 'read' | 'write';
export const makeUse = (value: ReleasedUse): Use => value;

type FieldsWorkload = None<Exclude<Paths<ReleasedWorkload>, Paths<Workload>>>;
interface ReleasedWorkload extends Required<Omit<WorkloadOptions, 'ratio' | 'size' | 'budget' | 'hostLimit' | 'stride'>> {
    readonly budgetBytes?: number;
    readonly hostLimitBytes?: number;
    readonly ratio?: number;
    readonly sizeBytes?: number;
    readonly strideBytes: number;
}
export const makeWorkload = (value: ReleasedWorkload): Workload => value;
export const readWorkload = (value: Workload): ReleasedWorkload | Widened<ReleasedWorkload> => value;

type FieldsWorkloadOptions = None<Exclude<Paths<ReleasedWorkloadOptions>, Paths<WorkloadOptions>>>;
interface ReleasedWorkloadOptions {
    readonly access?: Access;
    readonly advise?: boolean;
    readonly allowManaged?: boolean;
    readonly budget?: number | string;
    readonly hostLimit?: number | string;
    readonly passes?: number;
    readonly pattern?: Pattern;
    readonly prefetch?: boolean;
    readonly ratio?: number;
    readonly readOnly?: boolean;
    readonly size?: number | string;
    readonly strategy?: Strategy;
    readonly stride?: number | string;
    readonly verifyOnHost?: boolean;
    readonly workers?: number;
}
export const makeWorkloadOptions = (value: ReleasedWorkloadOptions): WorkloadOptions => value;
export const readWorkloadOptions = (value: WorkloadOptions): ReleasedWorkloadOptions | Widened<ReleasedWorkloadOptions> => value;
