import * as today from '@gpu/check';
import type { Check, CheckContext, CheckOptions, CheckSetting, Findings, RunEvent, RunOptions, Verdict } from '@gpu/check';
import type { LostEvents, LostOptions, None, Paths, Widened } from './promises.js';
import { BackendOptions } from '@gpu/hip-native';
import type { Device } from '@gpu/hip-native';
import { DeviceInfo } from '@gpu/hip-native';
import type { DeviceRecord } from '@gpu/report';
import type { Provenance } from '@gpu/report';
import { Report } from '@gpu/report';
import { Result } from '@gpu/report';

type FieldsCheck = None<Exclude<Paths<ReleasedCheck<{ site: string }>>, Paths<Check<{ site: string }>>>>;
interface ReleasedCheck<Data = unknown> {
    readonly id: string;
    judge(data: Data, setting: CheckSetting): Verdict;
    measure(context: CheckContext): Promise<Data>;
    readonly module: string;
    skip?(setting: CheckSetting): string | undefined;
    readonly timeoutMs?: number;
    readonly title: string;
}
export const makeCheck = (value: ReleasedCheck<{ site: string }>): Check<{ site: string }> => value;
export const readCheck = (value: Check<{ site: string }>): ReleasedCheck<{ site: string }> | Widened<ReleasedCheck<{ site: string }>> => value;

type FieldsCheckContext = None<Exclude<Paths<ReleasedCheckContext>, Paths<CheckContext>>>;
interface ReleasedCheckContext extends CheckSetting {
    readonly device: Device;
    progress(message: string): void;
}
export const readCheckContext = (value: CheckContext): ReleasedCheckContext | Widened<ReleasedCheckContext> => value;

type FieldsCheckOptions = None<Exclude<Paths<ReleasedCheckOptions>, Paths<CheckOptions>>>;
type ReleasedCheckOptions = Readonly<Record<string, string | number | boolean | undefined>>;
export const makeCheckOptions = (value: ReleasedCheckOptions): CheckOptions => value;

type FieldsCheckSetting = None<Exclude<Paths<ReleasedCheckSetting>, Paths<CheckSetting>>>;
interface ReleasedCheckSetting {
    readonly info: DeviceInfo;
    readonly options: CheckOptions;
    readonly scale: number;
    readonly timeoutMs: number;
}
export const makeCheckSetting = (value: ReleasedCheckSetting): CheckSetting => value;
export const readCheckSetting = (value: CheckSetting): ReleasedCheckSetting | Widened<ReleasedCheckSetting> => value;

export const use_defineCheck: <Data>(check: Check<Data>) => Check<Data> = today.defineCheck;
type Options_defineCheck = None<LostOptions<<Data>(check: Check<Data>) => Check<Data>, typeof today.defineCheck>>;

export const use_deviceRecord: (info: DeviceInfo) => DeviceRecord = today.deviceRecord;
type Options_deviceRecord = None<LostOptions<(info: DeviceInfo) => DeviceRecord, typeof today.deviceRecord>>;

export const use_discoverDevices: (options?: BackendOptions) => Promise<DeviceInfo[]> = today.discoverDevices;
type Options_discoverDevices = None<LostOptions<(options?: BackendOptions) => Promise<DeviceInfo[]>, typeof today.discoverDevices>>;

type FieldsFindings = None<Exclude<Paths<ReleasedFindings>, Paths<Findings>>>;
interface ReleasedFindings extends Partial<Pick<Result, 'measurements' | 'evidence'>> {
    readonly summary: string;
}
export const makeFindings = (value: ReleasedFindings): Findings => value;
export const readFindings = (value: Findings): ReleasedFindings | Widened<ReleasedFindings> => value;

export const use_loadChecks: (module: string) => Promise<Check[]> = today.loadChecks;
type Options_loadChecks = None<LostOptions<(module: string) => Promise<Check[]>, typeof today.loadChecks>>;

export const use_provenance: (startedAt: Date) => Provenance = today.provenance;
type Options_provenance = None<LostOptions<(startedAt: Date) => Provenance, typeof today.provenance>>;

export const use_runChecks: (checks: readonly Check[], options?: RunOptions) => Promise<Report> = today.runChecks;
type Options_runChecks = None<LostOptions<(checks: readonly Check[], options?: RunOptions) => Promise<Report>, typeof today.runChecks>>;

type FieldsRunEvent = None<Exclude<Paths<ReleasedRunEvent>, Paths<RunEvent>>>;
type ReleasedRunEvent = {
    readonly type: 'devices';
    readonly devices: readonly DeviceInfo[];
    readonly total: number;
} | {
    readonly type: 'start';
    readonly id: string;
    readonly device: number;
} | {
    readonly type: 'progress';
    readonly id: string;
    readonly device: number;
    readonly message: string;
} | {
    readonly type: 'result';
    readonly result: Result;
} | {
    readonly type: 'output';
    readonly text: string;
};
type EventsRunEvent = None<LostEvents<ReleasedRunEvent, RunEvent>>;

type FieldsRunOptions = None<Exclude<Paths<ReleasedRunOptions>, Paths<RunOptions>>>;
interface ReleasedRunOptions extends BackendOptions {
    readonly device?: number;
    readonly expectDevices?: number;
    readonly onEvent?: (event: RunEvent) => void;
    readonly only?: readonly string[];
    readonly options?: CheckOptions;
    readonly scale?: number;
    readonly signal?: AbortSignal;
    readonly timeoutMs?: number;
}
export const makeRunOptions = (value: ReleasedRunOptions): RunOptions => value;
export const readRunOptions = (value: RunOptions): ReleasedRunOptions | Widened<ReleasedRunOptions> => value;

type FieldsVerdict = None<Exclude<Paths<ReleasedVerdict>, Paths<Verdict>>>;
type ReleasedVerdict = (Findings & {
    readonly status: 'pass' | 'skip';
}) | (Findings & {
    readonly status: 'warn' | 'fail' | 'inconclusive';
    readonly expected: string;
    readonly seen: string;
    readonly advice: string;
});
export const makeVerdict = (value: ReleasedVerdict): Verdict => value;
