import * as today from '@gpu/fleet';
import type { DeviceGroup, Finding, Fleet, FleetNode, MergeOptions, PlannedJob, Roster, SlurmOptions, SlurmPlan, SlurmProgress, SlurmRunOptions, TypicalFigure } from '@gpu/fleet';
import type { LostEvents, LostOptions, None, Paths, Widened } from './promises.js';
import { CompareOptions } from '@gpu/report';
import { Comparison } from '@gpu/report';
import { ReadOptions } from '@gpu/report/files';
import { ReportFormat } from '@gpu/report';
import { Status } from '@gpu/report';
import { StoredDocument } from '@gpu/report/files';
import { TextOptions } from '@gpu/report';

export const use_compareSaved: (oldPath: string, newPath: string, options?: CompareOptions) => Promise<Comparison> = today.compareSaved;
type Options_compareSaved = None<LostOptions<(oldPath: string, newPath: string, options?: CompareOptions) => Promise<Comparison>, typeof today.compareSaved>>;

export const use_compressNodes: (names: Iterable<string>) => string = today.compressNodes;
type Options_compressNodes = None<LostOptions<(names: Iterable<string>) => string, typeof today.compressNodes>>;

type FieldsDeviceGroup = None<Exclude<Paths<ReleasedDeviceGroup>, Paths<DeviceGroup>>>;
interface ReleasedDeviceGroup {
    device: string;
    devices: number;
    drivers: string[];
    figures: TypicalFigure[];
    healthy: number;
    nodes: number;
}
export const makeDeviceGroup = (value: ReleasedDeviceGroup): DeviceGroup => value;
export const readDeviceGroup = (value: DeviceGroup): ReleasedDeviceGroup | Widened<ReleasedDeviceGroup> => value;

export const use_expandNodes: (list: string) => string[] = today.expandNodes;
type Options_expandNodes = None<LostOptions<(list: string) => string[], typeof today.expandNodes>>;

type FieldsFinding = None<Exclude<Paths<ReleasedFinding>, Paths<Finding>>>;
interface ReleasedFinding {
    advice?: string;
    check?: string;
    device: number | null;
    kind: 'no-result' | 'unreadable' | 'verdict' | 'unchecked' | 'device-count' | 'policy' | 'capacity' | 'outlier' | 'emulated' | 'version' | 'duplicate';
    message: string;
    node: string;
    status: Status;
}
export const makeFinding = (value: ReleasedFinding): Finding => value;
export const readFinding = (value: Finding): ReleasedFinding | Widened<ReleasedFinding> => value;

type FieldsFleet = None<Exclude<Paths<ReleasedFleet>, Paths<Fleet>>>;
interface ReleasedFleet {
    findings: Finding[];
    groups: DeviceGroup[];
    ignored: string[];
    kind: 'fleet';
    nodes: FleetNode[];
    schemaVersion: 1;
}
export const makeFleet = (value: ReleasedFleet): Fleet => value;
export const readFleet = (value: Fleet): ReleasedFleet | Widened<ReleasedFleet> => value;

export const use_fleetExitStatus: (fleet: Fleet) => 0 | 1 | 3 | 4 = today.fleetExitStatus;
type Options_fleetExitStatus = None<LostOptions<(fleet: Fleet) => 0 | 1 | 3 | 4, typeof today.fleetExitStatus>>;

type FieldsFleetNode = None<Exclude<Paths<ReleasedFleetNode>, Paths<FleetNode>>>;
interface ReleasedFleetNode {
    devices: number;
    emulated: boolean;
    file?: string;
    name: string;
    startedAt?: string;
    status: Status;
}
export const makeFleetNode = (value: ReleasedFleetNode): FleetNode => value;
export const readFleetNode = (value: FleetNode): ReleasedFleetNode | Widened<ReleasedFleetNode> => value;

export const use_mergeFolder: (folder: string, options?: MergeOptions) => Promise<Fleet> = today.mergeFolder;
type Options_mergeFolder = None<LostOptions<(folder: string, options?: MergeOptions) => Promise<Fleet>, typeof today.mergeFolder>>;

type FieldsMergeOptions = None<Exclude<Paths<ReleasedMergeOptions>, Paths<MergeOptions>>>;
interface ReleasedMergeOptions {
    nodes?: readonly string[];
}
export const makeMergeOptions = (value: ReleasedMergeOptions): MergeOptions => value;
export const readMergeOptions = (value: MergeOptions): ReleasedMergeOptions | Widened<ReleasedMergeOptions> => value;

type FieldsPlannedJob = None<Exclude<Paths<ReleasedPlannedJob>, Paths<PlannedJob>>>;
interface ReleasedPlannedJob {
    commandLine: string;
    node: string;
    sbatchArgs: string[];
}
export const readPlannedJob = (value: PlannedJob): ReleasedPlannedJob | Widened<ReleasedPlannedJob> => value;

export const use_planSlurm: (options: SlurmOptions) => Promise<SlurmPlan> = today.planSlurm;
type Options_planSlurm = None<LostOptions<(options: SlurmOptions) => Promise<SlurmPlan>, typeof today.planSlurm>>;

export const use_readFleetDocument: (path: string, options?: Pick<ReadOptions, 'needsEvidence'>) => Promise<StoredDocument<{
    fleet: Fleet;
    roster: Roster;
}>> = today.readFleetDocument;
type Options_readFleetDocument = None<LostOptions<(path: string, options?: Pick<ReadOptions, 'needsEvidence'>) => Promise<StoredDocument<{
    fleet: Fleet;
    roster: Roster;
}>>, typeof today.readFleetDocument>>;

export const use_renderFleet: (fleet: Fleet, format?: ReportFormat, options?: TextOptions) => string = today.renderFleet;
type Options_renderFleet = None<LostOptions<(fleet: Fleet, format?: ReportFormat, options?: TextOptions) => string, typeof today.renderFleet>>;

type FieldsRoster = None<Exclude<Paths<ReleasedRoster>, Paths<Roster>>>;
interface ReleasedRoster {
    kind: 'roster';
    nodes: {
        name: string;
        reason?: string;
        unknown?: boolean;
    }[];
    schemaVersion: 1;
}
export const makeRoster = (value: ReleasedRoster): Roster => value;
export const readRoster = (value: Roster): ReleasedRoster | Widened<ReleasedRoster> => value;

export const use_runOnSlurm: (options: SlurmRunOptions) => Promise<Fleet> = today.runOnSlurm;
type Options_runOnSlurm = None<LostOptions<(options: SlurmRunOptions) => Promise<Fleet>, typeof today.runOnSlurm>>;

type FieldsSlurmOptions = None<Exclude<Paths<ReleasedSlurmOptions>, Paths<SlurmOptions>>>;
interface ReleasedSlurmOptions {
    account?: string;
    checkArgs?: readonly string[];
    command?: readonly string[];
    exclusive?: boolean;
    gpus?: string;
    jobMinutes?: number;
    nodes: readonly string[];
    outputDir: string;
    partition?: string;
    sbatchArgs?: readonly string[];
}
export const makeSlurmOptions = (value: ReleasedSlurmOptions): SlurmOptions => value;
export const readSlurmOptions = (value: SlurmOptions): ReleasedSlurmOptions | Widened<ReleasedSlurmOptions> => value;

type FieldsSlurmPlan = None<Exclude<Paths<ReleasedSlurmPlan>, Paths<SlurmPlan>>>;
interface ReleasedSlurmPlan {
    done: string[];
    jobName: string;
    jobs: PlannedJob[];
    outputDir: string;
}
export const readSlurmPlan = (value: SlurmPlan): ReleasedSlurmPlan | Widened<ReleasedSlurmPlan> => value;

type FieldsSlurmProgress = None<Exclude<Paths<ReleasedSlurmProgress>, Paths<SlurmProgress>>>;
interface ReleasedSlurmProgress {
    done: number;
    lost: number;
    queued: number;
    running: number;
}
export const readSlurmProgress = (value: SlurmProgress): ReleasedSlurmProgress | Widened<ReleasedSlurmProgress> => value;

type FieldsSlurmRunOptions = None<Exclude<Paths<ReleasedSlurmRunOptions>, Paths<SlurmRunOptions>>>;
interface ReleasedSlurmRunOptions extends SlurmOptions {
    onProgress?: (progress: SlurmProgress) => void;
    signal?: AbortSignal;
    timeoutMs?: number;
}
export const makeSlurmRunOptions = (value: ReleasedSlurmRunOptions): SlurmRunOptions => value;
export const readSlurmRunOptions = (value: SlurmRunOptions): ReleasedSlurmRunOptions | Widened<ReleasedSlurmRunOptions> => value;

type FieldsTypicalFigure = None<Exclude<Paths<ReleasedTypicalFigure>, Paths<TypicalFigure>>>;
interface ReleasedTypicalFigure {
    check: string;
    devices: number;
    name: string;
    percentiles?: number[];
    typical: string;
    unit?: string;
}
export const makeTypicalFigure = (value: ReleasedTypicalFigure): TypicalFigure => value;
export const readTypicalFigure = (value: TypicalFigure): ReleasedTypicalFigure | Widened<ReleasedTypicalFigure> => value;
