import * as today from '@gpu/report/files';
import type { ReadOptions, StoredDocument } from '@gpu/report/files';
import type { LostEvents, LostOptions, None, Paths, Widened } from './promises.js';
import type { Axis } from '@gpu/report';
import type { Cell } from '@gpu/report';
import type { CellValue } from '@gpu/report';
import type { Change } from '@gpu/report';
import type { Column } from '@gpu/report';
import type { Comparison } from '@gpu/report';
import type { DescribedMeasurement } from '@gpu/report';
import type { DeviceRecord } from '@gpu/report';
declare const EFFECTS: readonly [
    "regression",
    "inconclusive",
    "change",
    "improvement"
];
import type { Evidence } from '@gpu/report';
import type { Measurement } from '@gpu/report';
interface OwnDocuments {
    comparison: Comparison;
    report: Report;
    sweep: Sweep;
}
import type { Plot } from '@gpu/report';
import type { PlotSeries } from '@gpu/report';
import type { Provenance } from '@gpu/report';

export const use_readDocument: <Others = unknown>(path: string, input?: ReadOptions<Others>) => Promise<StoredDocument<Others>> = today.readDocument;
type Options_readDocument = None<LostOptions<<Others = unknown>(path: string, input?: ReadOptions<Others>) => Promise<StoredDocument<Others>>, typeof today.readDocument>>;

type FieldsReadOptions = None<Exclude<Paths<ReleasedReadOptions<{ site: string }>>, Paths<ReadOptions<{ site: string }>>>>;
interface ReleasedReadOptions<Others = unknown> {
    needsEvidence?: boolean;
    otherSchemas?: Record<keyof Others, object>;
}
export const makeReadOptions = (value: ReleasedReadOptions<{ site: string }>): ReadOptions<{ site: string }> => value;
export const readReadOptions = (value: ReadOptions<{ site: string }>): ReleasedReadOptions<{ site: string }> | Widened<ReleasedReadOptions<{ site: string }>> => value;

export const use_readText: (path: string, options?: {
    maxBytes?: number;
}) => Promise<string> = today.readText;
type Options_readText = None<LostOptions<(path: string, options?: {
    maxBytes?: number;
}) => Promise<string>, typeof today.readText>>;
import type { Report } from '@gpu/report';
import type { Result } from '@gpu/report';
import type { Status } from '@gpu/report';
declare const STATUSES: readonly [
    "fail",
    "error",
    "inconclusive",
    "warn",
    "pass",
    "skip"
];

type FieldsStoredDocument = None<Exclude<Paths<ReleasedStoredDocument<{ site: string }>>, Paths<StoredDocument<{ site: string }>>>>;
type ReleasedStoredDocument<Others = unknown> = {
    [Type in keyof (OwnDocuments & Others)]: {
        type: Type;
        document: (OwnDocuments & Others)[Type];
    };
}[keyof (OwnDocuments & Others)];
export const makeStoredDocument = (value: ReleasedStoredDocument<{ site: string }>): StoredDocument<{ site: string }> => value;
import type { Sweep } from '@gpu/report';
import type { SweepPoint } from '@gpu/report';
import type { SweepSeries } from '@gpu/report';
import type { Table } from '@gpu/report';

export const use_writeAtomic: (path: string, data: string | Uint8Array) => Promise<void> = today.writeAtomic;
type Options_writeAtomic = None<LostOptions<(path: string, data: string | Uint8Array) => Promise<void>, typeof today.writeAtomic>>;
