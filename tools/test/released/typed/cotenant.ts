import * as today from '@gpu/cotenant';
import type { CommandSweepOptions, ContendedRun, Contention, Hold, HoldOptions, HoldOutcome, Launches, LaunchEvent, LaunchOptions, Load, Observation, OccupyOptions, Placement, RunOptions, StageOptions, SweepOptions, SweepRun, Workload } from '@gpu/cotenant';
import type { LostEvents, LostOptions, None, Paths, Widened } from './promises.js';
import type { BackendOptions } from '@gpu/hip-native';
import type { Check } from '@gpu/check';
import { Device } from '@gpu/hip-native';
import { DeviceRecord } from '@gpu/report';
import { Provenance } from '@gpu/report';
import { Sweep } from '@gpu/report';

export const use_checks: Widened<readonly Check[]> = today.checks;
declare const checks: readonly Check[];

type FieldsCommandSweepOptions = None<Exclude<Paths<ReleasedCommandSweepOptions>, Paths<CommandSweepOptions>>>;
interface ReleasedCommandSweepOptions extends SweepOptions, Omit<StageOptions, 'log'> {
    readonly metrics?: readonly (string | RegExp)[];
}
export const makeCommandSweepOptions = (value: ReleasedCommandSweepOptions): CommandSweepOptions => value;
export const readCommandSweepOptions = (value: CommandSweepOptions): ReleasedCommandSweepOptions | Widened<ReleasedCommandSweepOptions> => value;

type FieldsContendedRun = None<Exclude<Paths<ReleasedContendedRun>, Paths<ContendedRun>>>;
interface ReleasedContendedRun extends Provenance {
    readonly command: readonly string[];
    readonly contended: boolean;
    readonly contention: Contention;
    readonly device: DeviceRecord | null;
    readonly interrupted: boolean;
    readonly schemaVersion: 1;
    readonly status: number;
    readonly timedOut: boolean;
    readonly wallMs: number;
}
export const makeContendedRun = (value: ReleasedContendedRun): ContendedRun => value;
export const readContendedRun = (value: ContendedRun): ReleasedContendedRun | Widened<ReleasedContendedRun> => value;

type FieldsContention = None<Exclude<Paths<ReleasedContention>, Paths<Contention>>>;
interface ReleasedContention extends Observation, Pick<HoldOptions, 'placement' | 'load' | 'maxOccupancy'> {
    readonly heldShare: number;
    readonly problem?: string;
    readonly requested: number;
    readonly verdict: 'contended' | 'baseline' | 'partial' | 'overlapped' | 'gpu-unused' | 'ended-early' | 'failed';
}
export const makeContention = (value: ReleasedContention): Contention => value;
export const readContention = (value: Contention): ReleasedContention | Widened<ReleasedContention> => value;

export const use_describeRun: (input: ContendedRun) => string[] = today.describeRun;
type Options_describeRun = None<LostOptions<(input: ContendedRun) => string[], typeof today.describeRun>>;

type FieldsHold = None<Exclude<Paths<ReleasedHold>, Paths<Hold>>>;
interface ReleasedHold  { [Symbol.asyncDispose]: () => Promise<void>;
[Symbol.dispose]: () => void;
active: boolean;
dispose: () => void;
release: () => Promise<HoldOutcome>;
renew: () => void;
readonly sharedBytes: number;
units: readonly number[]; }
export const readHold = (value: Hold): ReleasedHold => value;

type FieldsHoldOptions = None<Exclude<Paths<ReleasedHoldOptions>, Paths<HoldOptions>>>;
interface ReleasedHoldOptions {
    readonly leaseMs?: number;
    readonly load?: Load;
    readonly maxOccupancy?: number;
    readonly placement?: Placement;
    readonly readyTimeoutMs?: number;
    readonly units?: number;
}
export const makeHoldOptions = (value: ReleasedHoldOptions): HoldOptions => value;
export const readHoldOptions = (value: HoldOptions): ReleasedHoldOptions | Widened<ReleasedHoldOptions> => value;

type FieldsHoldOutcome = None<Exclude<Paths<ReleasedHoldOutcome>, Paths<HoldOutcome>>>;
interface ReleasedHoldOutcome {
    readonly bytesPerSecond?: number;
    readonly expired: boolean;
    readonly heldMs: number;
    readonly moved: boolean;
}
export const readHoldOutcome = (value: HoldOutcome): ReleasedHoldOutcome | Widened<ReleasedHoldOutcome> => value;

export const use_holdUntilEnded: (options: LaunchOptions) => Promise<void> = today.holdUntilEnded;
type Options_holdUntilEnded = None<LostOptions<(options: LaunchOptions) => Promise<void>, typeof today.holdUntilEnded>>;

type FieldsLaunches = None<Exclude<Paths<ReleasedLaunches>, Paths<Launches>>>;
interface ReleasedLaunches {
    readonly besideCapture: number;
    readonly blocked: number;
    readonly cutShort: number;
    readonly held: number;
    readonly otherDevice: number;
    readonly tooLarge: number;
    readonly total: number;
}
export const makeLaunches = (value: ReleasedLaunches): Launches => value;
export const readLaunches = (value: Launches): ReleasedLaunches | Widened<ReleasedLaunches> => value;

type FieldsLaunchEvent = None<Exclude<Paths<ReleasedLaunchEvent>, Paths<LaunchEvent>>>;
type ReleasedLaunchEvent = {
    type: 'launching';
} | {
    type: 'running';
} | {
    type: 'ready';
    line: string;
};
type EventsLaunchEvent = None<LostEvents<ReleasedLaunchEvent, LaunchEvent>>;

type FieldsLaunchOptions = None<Exclude<Paths<ReleasedLaunchOptions>, Paths<LaunchOptions>>>;
interface ReleasedLaunchOptions extends HoldOptions, StageOptions {
    readonly binary?: string;
    readonly onEvent?: (event: LaunchEvent) => void;
}
export const makeLaunchOptions = (value: ReleasedLaunchOptions): LaunchOptions => value;
export const readLaunchOptions = (value: LaunchOptions): ReleasedLaunchOptions | Widened<ReleasedLaunchOptions> => value;

type FieldsLoad = None<Exclude<Paths<ReleasedLoad>, Paths<Load>>>;
type ReleasedLoad = 'idle' | 'memory';
export const makeLoad = (value: ReleasedLoad): Load => value;

type FieldsObservation = None<Exclude<Paths<ReleasedObservation>, Paths<Observation>>>;
interface ReleasedObservation {
    readonly bytesPerSecond?: number;
    readonly endedEarly?: string;
    readonly failure?: string;
    readonly gpuMs: number;
    readonly heldMs: number;
    readonly keepsOutKernelsWithoutShared?: boolean;
    readonly launches?: Launches;
    readonly method: 'injected' | 'separate-process' | 'binary' | 'none';
    readonly moved?: boolean;
    readonly overlapped?: boolean;
    readonly sharedBytes?: number;
    readonly units: readonly number[];
}
export const makeObservation = (value: ReleasedObservation): Observation => value;
export const readObservation = (value: Observation): ReleasedObservation | Widened<ReleasedObservation> => value;

export const use_occupy: (device: Device, options: OccupyOptions) => Promise<Hold> = today.occupy;
type Options_occupy = None<LostOptions<(device: Device, options: OccupyOptions) => Promise<Hold>, typeof today.occupy>>;

type FieldsOccupyOptions = None<Exclude<Paths<ReleasedOccupyOptions>, Paths<OccupyOptions>>>;
interface ReleasedOccupyOptions extends HoldOptions {
    readonly signal?: AbortSignal;
}
export const makeOccupyOptions = (value: ReleasedOccupyOptions): OccupyOptions => value;
export const readOccupyOptions = (value: OccupyOptions): ReleasedOccupyOptions | Widened<ReleasedOccupyOptions> => value;

type FieldsPlacement = None<Exclude<Paths<ReleasedPlacement>, Paths<Placement>>>;
type ReleasedPlacement = 'hardware' | 'packed' | 'spread' | readonly number[];
export const makePlacement = (value: ReleasedPlacement): Placement => value;

export const use_runContended: (command: readonly string[], options: RunOptions) => Promise<ContendedRun> = today.runContended;
type Options_runContended = None<LostOptions<(command: readonly string[], options: RunOptions) => Promise<ContendedRun>, typeof today.runContended>>;

type FieldsRunOptions = None<Exclude<Paths<ReleasedRunOptions>, Paths<RunOptions>>>;
interface ReleasedRunOptions extends LaunchOptions {
    readonly stdout?: 'inherit' | 'stderr';
    readonly timeoutMs?: number;
}
export const makeRunOptions = (value: ReleasedRunOptions): RunOptions => value;
export const readRunOptions = (value: RunOptions): ReleasedRunOptions | Widened<ReleasedRunOptions> => value;

type FieldsStageOptions = None<Exclude<Paths<ReleasedStageOptions>, Paths<StageOptions>>>;
interface ReleasedStageOptions extends Pick<BackendOptions, 'backend' | 'fallback'> {
    readonly env?: NodeJS.ProcessEnv;
    readonly graceMs?: number;
    readonly log?: string;
    readonly signal?: AbortSignal;
    readonly visibleDevices?: string;
}
export const makeStageOptions = (value: ReleasedStageOptions): StageOptions => value;
export const readStageOptions = (value: StageOptions): ReleasedStageOptions | Widened<ReleasedStageOptions> => value;

export const use_sweep: (device: Device, workload: Workload, options: SweepOptions) => Promise<Sweep> = today.sweep;
type Options_sweep = None<LostOptions<(device: Device, workload: Workload, options: SweepOptions) => Promise<Sweep>, typeof today.sweep>>;

export const use_sweepCommand: (command: readonly string[], options: CommandSweepOptions) => Promise<Sweep<{
    runs: SweepRun[];
}>> = today.sweepCommand;
type Options_sweepCommand = None<LostOptions<(command: readonly string[], options: CommandSweepOptions) => Promise<Sweep<{
    runs: SweepRun[];
}>>, typeof today.sweepCommand>>;

type FieldsSweepOptions = None<Exclude<Paths<ReleasedSweepOptions>, Paths<SweepOptions>>>;
interface ReleasedSweepOptions extends Omit<HoldOptions, 'units' | 'placement'> {
    readonly better?: 'higher' | 'lower';
    readonly counts: readonly number[];
    readonly onProgress?: (run: {
        done: number;
        total: number;
        units: number;
        placement: string;
    }) => void;
    readonly placements?: readonly Extract<Placement, string>[];
    readonly repeats?: number;
    readonly signal?: AbortSignal;
    readonly timeoutMs?: number;
    readonly unit?: string;
}
export const makeSweepOptions = (value: ReleasedSweepOptions): SweepOptions => value;
export const readSweepOptions = (value: SweepOptions): ReleasedSweepOptions | Widened<ReleasedSweepOptions> => value;

type FieldsSweepRun = None<Exclude<Paths<ReleasedSweepRun>, Paths<SweepRun>>>;
interface ReleasedSweepRun extends Contention {
    readonly wallMs: number;
}
export const makeSweepRun = (value: ReleasedSweepRun): SweepRun => value;
export const readSweepRun = (value: SweepRun): ReleasedSweepRun | Widened<ReleasedSweepRun> => value;

type FieldsWorkload = None<Exclude<Paths<ReleasedWorkload>, Paths<Workload>>>;
type ReleasedWorkload = (run: {
    readonly held: readonly number[];
    readonly freeUnits: number;
    readonly signal: AbortSignal;
}) => Promise<number | void> | number | void;
export const makeWorkload = (value: ReleasedWorkload): Workload => value;
