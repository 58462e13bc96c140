import * as today from '@gpu/report';
import type { Axis, Cell, CellValue, Change, Column, CompareOptions, Comparison, Content, DescribedMeasurement, DeviceRecord, Evidence, Fact, InputError, Markup, Measurement, Outline, Page, Plot, PlotSeries, Provenance, RepeatOptions, Repeats, Report, ReportFormat, Result, Section, Status, Sweep, SweepPoint, SweepSeries, Table, TextOptions } from '@gpu/report';
import type { LostEvents, LostOptions, None, Paths, Widened } from './promises.js';

type FieldsAxis = None<Exclude<Paths<ReleasedAxis>, Paths<Axis>>>;
interface ReleasedAxis {
    categories?: string[];
    format?: 'size' | 'percent';
    label: string;
    max?: number;
    min?: number;
    scale?: 'linear' | 'log';
}
export const makeAxis = (value: ReleasedAxis): Axis => value;
export const readAxis = (value: Axis): ReleasedAxis | Widened<ReleasedAxis> => value;

type FieldsCell = None<Exclude<Paths<ReleasedCell>, Paths<Cell>>>;
type ReleasedCell = CellValue | {
    value: CellValue;
    text?: string;
    status?: Status;
};
export const makeCell = (value: ReleasedCell): Cell => value;

type FieldsCellValue = None<Exclude<Paths<ReleasedCellValue>, Paths<CellValue>>>;
type ReleasedCellValue = string | number | boolean | null;
export const makeCellValue = (value: ReleasedCellValue): CellValue => value;

type FieldsChange = None<Exclude<Paths<ReleasedChange>, Paths<Change>>>;
interface ReleasedChange {
    detail?: string;
    effect: (typeof EFFECTS)[number];
    kind: 'verdict' | 'policy' | 'capacity' | 'performance' | 'value' | 'setup';
    new: string;
    old: string;
    what: string;
    where: string;
}
export const makeChange = (value: ReleasedChange): Change => value;
export const readChange = (value: Change): ReleasedChange | Widened<ReleasedChange> => value;

type FieldsColumn = None<Exclude<Paths<ReleasedColumn>, Paths<Column>>>;
type ReleasedColumn = string | {
    title: string;
    align?: 'left' | 'right';
};
export const makeColumn = (value: ReleasedColumn): Column => value;

type FieldsCompareOptions = None<Exclude<Paths<ReleasedCompareOptions>, Paths<CompareOptions>>>;
interface ReleasedCompareOptions {
    tolerance?: number;
}
export const makeCompareOptions = (value: ReleasedCompareOptions): CompareOptions => value;
export const readCompareOptions = (value: CompareOptions): ReleasedCompareOptions | Widened<ReleasedCompareOptions> => value;

export const use_compareReports: (old: Report, next: Report, options?: CompareOptions) => Comparison = today.compareReports;
type Options_compareReports = None<LostOptions<(old: Report, next: Report, options?: CompareOptions) => Comparison, typeof today.compareReports>>;

export const use_compareSweeps: (old: Sweep, next: Sweep, options?: CompareOptions) => Comparison = today.compareSweeps;
type Options_compareSweeps = None<LostOptions<(old: Sweep, next: Sweep, options?: CompareOptions) => Comparison, typeof today.compareSweeps>>;

type FieldsComparison = None<Exclude<Paths<ReleasedComparison>, Paths<Comparison>>>;
interface ReleasedComparison {
    changes: Change[];
    compared: number;
    kind: 'comparison';
    new: string;
    notes: string[];
    old: string;
    sameKindOfDevice: boolean;
    schemaVersion: 1;
}
export const makeComparison = (value: ReleasedComparison): Comparison => value;
export const readComparison = (value: Comparison): ReleasedComparison | Widened<ReleasedComparison> => value;

export const use_comparisonExitStatus: (input: Comparison) => 0 | 1 | 4 = today.comparisonExitStatus;
type Options_comparisonExitStatus = None<LostOptions<(input: Comparison) => 0 | 1 | 4, typeof today.comparisonExitStatus>>;

type FieldsContent = None<Exclude<Paths<ReleasedContent>, Paths<Content>>>;
type ReleasedContent = Markup | string | number | false | null | undefined | readonly Content[];
export const makeContent = (value: ReleasedContent): Content => value;

type FieldsDescribedMeasurement = None<Exclude<Paths<ReleasedDescribedMeasurement>, Paths<DescribedMeasurement>>>;
interface ReleasedDescribedMeasurement {
    better?: 'higher' | 'lower';
    kind: 'capacity' | 'policy' | 'performance' | 'info';
    spread?: number;
    unit?: string;
    value: number | string | boolean;
}
export const makeDescribedMeasurement = (value: ReleasedDescribedMeasurement): DescribedMeasurement => value;
export const readDescribedMeasurement = (value: DescribedMeasurement): ReleasedDescribedMeasurement | Widened<ReleasedDescribedMeasurement> => value;

type FieldsDeviceRecord = None<Exclude<Paths<ReleasedDeviceRecord>, Paths<DeviceRecord>>>;
interface ReleasedDeviceRecord {
    arch: string;
    backend: string;
    driverVersion?: string;
    emulated: boolean;
    index: number;
    memoryBytes?: number;
    name: string;
    pciBusId?: string;
    runtimeVersion?: string;
    units: number;
    uuid?: string;
}
export const makeDeviceRecord = (value: ReleasedDeviceRecord): DeviceRecord => value;
export const readDeviceRecord = (value: DeviceRecord): ReleasedDeviceRecord | Widened<ReleasedDeviceRecord> => value;
declare const EFFECTS: readonly [
    "regression",
    "inconclusive",
    "change",
    "improvement"
];

type FieldsEvidence = None<Exclude<Paths<ReleasedEvidence>, Paths<Evidence>>>;
type ReleasedEvidence = {
    title: string;
    table: Table;
} | {
    title: string;
    plot: Plot;
};
export const makeEvidence = (value: ReleasedEvidence): Evidence => value;

export const use_exitStatus: (report: {
    results: readonly {
        status: Status;
    }[];
}) => 0 | 1 | 3 | 4 = today.exitStatus;
type Options_exitStatus = None<LostOptions<(report: {
    results: readonly {
        status: Status;
    }[];
}) => 0 | 1 | 3 | 4, typeof today.exitStatus>>;

type FieldsFact = None<Exclude<Paths<ReleasedFact>, Paths<Fact>>>;
type ReleasedFact = [
    label: string,
    value: string
];
export const makeFact = (value: ReleasedFact): Fact => value;

export const use_formatCount: (count: number, noun: string, plural?: string) => string = today.formatCount;
type Options_formatCount = None<LostOptions<(count: number, noun: string, plural?: string) => string, typeof today.formatCount>>;

export const use_formatDuration: (ms: number) => string = today.formatDuration;
type Options_formatDuration = None<LostOptions<(ms: number) => string, typeof today.formatDuration>>;

export const use_formatNumber: (value: number, digits?: number) => string = today.formatNumber;
type Options_formatNumber = None<LostOptions<(value: number, digits?: number) => string, typeof today.formatNumber>>;

export const use_formatSize: (bytes: number) => string = today.formatSize;
type Options_formatSize = None<LostOptions<(bytes: number) => string, typeof today.formatSize>>;

type FieldsInputError = None<Exclude<Paths<ReleasedInputError>, Paths<InputError>>>;
interface ReleasedInputError  extends Error { readonly code: string;
readonly name: "InputError"; }
export const readInputError = (value: InputError): ReleasedInputError => value;
export const makeInputError: new (code: string, message: string, options?: ErrorOptions) => InputError = today.InputError;

type FieldsMarkup = None<Exclude<Paths<ReleasedMarkup>, Paths<Markup>>>;
interface ReleasedMarkup  { toString: () => string; }
export const readMarkup = (value: Markup): ReleasedMarkup => value;

export const use_markup: (strings: TemplateStringsArray, ...values: Content[]) => Markup = today.markup;
type Options_markup = None<LostOptions<(strings: TemplateStringsArray, ...values: Content[]) => Markup, typeof today.markup>>;

type FieldsMeasurement = None<Exclude<Paths<ReleasedMeasurement>, Paths<Measurement>>>;
type ReleasedMeasurement = number | string | boolean | DescribedMeasurement;
export const makeMeasurement = (value: ReleasedMeasurement): Measurement => value;

export const use_median: (samples: ArrayLike<number>) => number = today.median;
type Options_median = None<LostOptions<(samples: ArrayLike<number>) => number, typeof today.median>>;

type FieldsOutline = None<Exclude<Paths<ReleasedOutline>, Paths<Outline>>>;
interface ReleasedOutline {
    facts?: Fact[];
    sections: Section[];
    title: string;
    verdict?: {
        status: Status;
        text: string;
    };
}
export const makeOutline = (value: ReleasedOutline): Outline => value;
export const readOutline = (value: Outline): ReleasedOutline | Widened<ReleasedOutline> => value;

export const use_outlineMarkup: (input: Omit<Outline, 'title'>) => Markup = today.outlineMarkup;
type Options_outlineMarkup = None<LostOptions<(input: Omit<Outline, 'title'>) => Markup, typeof today.outlineMarkup>>;

type FieldsPage = None<Exclude<Paths<ReleasedPage>, Paths<Page>>>;
interface ReleasedPage {
    body: Content;
    data?: unknown;
    script?: string;
    style?: string;
    title: string;
}
export const makePage = (value: ReleasedPage): Page => value;
export const readPage = (value: Page): ReleasedPage | Widened<ReleasedPage> => value;

export const use_parseSize: (size: string | number, name?: string) => number = today.parseSize;
type Options_parseSize = None<LostOptions<(size: string | number, name?: string) => number, typeof today.parseSize>>;

type FieldsPlot = None<Exclude<Paths<ReleasedPlot>, Paths<Plot>>>;
interface ReleasedPlot {
    references?: {
        label: string;
        x?: number;
        y?: number;
    }[];
    series: PlotSeries[];
    title?: string;
    x: Axis;
    y: Axis;
}
export const makePlot = (value: ReleasedPlot): Plot => value;
export const readPlot = (value: Plot): ReleasedPlot | Widened<ReleasedPlot> => value;

export const use_plotMarkup: (plot: Plot) => Markup = today.plotMarkup;
type Options_plotMarkup = None<LostOptions<(plot: Plot) => Markup, typeof today.plotMarkup>>;

type FieldsPlotSeries = None<Exclude<Paths<ReleasedPlotSeries>, Paths<PlotSeries>>>;
interface ReleasedPlotSeries {
    dashed?: boolean;
    name: string;
    points: {
        x: number;
        y: number | null;
        spread?: number;
        label?: string;
    }[];
    style?: 'line' | 'steps' | 'bars' | 'points';
}
export const makePlotSeries = (value: ReleasedPlotSeries): PlotSeries => value;
export const readPlotSeries = (value: PlotSeries): ReleasedPlotSeries | Widened<ReleasedPlotSeries> => value;

type FieldsProvenance = None<Exclude<Paths<ReleasedProvenance>, Paths<Provenance>>>;
interface ReleasedProvenance {
    durationMs?: number;
    host: {
        name: string;
        platform?: string;
        kernel?: string;
    };
    interrupted?: boolean;
    startedAt?: string;
    tool?: {
        name: string;
        version: string;
    };
}
export const makeProvenance = (value: ReleasedProvenance): Provenance => value;
export const readProvenance = (value: Provenance): ReleasedProvenance | Widened<ReleasedProvenance> => value;

export const use_quantile: (samples: ArrayLike<number>, fraction: number) => number = today.quantile;
type Options_quantile = None<LostOptions<(samples: ArrayLike<number>, fraction: number) => number, typeof today.quantile>>;

export const use_renderComparison: (comparison: Comparison, format?: ReportFormat, options?: TextOptions) => string = today.renderComparison;
type Options_renderComparison = None<LostOptions<(comparison: Comparison, format?: ReportFormat, options?: TextOptions) => string, typeof today.renderComparison>>;

export const use_renderOutline: (outline: Outline, format?: 'text' | 'markdown' | 'html', options?: TextOptions) => string = today.renderOutline;
type Options_renderOutline = None<LostOptions<(outline: Outline, format?: 'text' | 'markdown' | 'html', options?: TextOptions) => string, typeof today.renderOutline>>;

export const use_renderPage: (input: Page) => string = today.renderPage;
type Options_renderPage = None<LostOptions<(input: Page) => string, typeof today.renderPage>>;

export const use_renderPlotSvg: (plot: Plot) => string = today.renderPlotSvg;
type Options_renderPlotSvg = None<LostOptions<(plot: Plot) => string, typeof today.renderPlotSvg>>;

export const use_renderReport: (report: Report, format?: ReportFormat, options?: TextOptions) => string = today.renderReport;
type Options_renderReport = None<LostOptions<(report: Report, format?: ReportFormat, options?: TextOptions) => string, typeof today.renderReport>>;

export const use_renderSweep: (sweep: Sweep, format?: (typeof SWEEP_FORMATS)[number], options?: TextOptions) => string = today.renderSweep;
type Options_renderSweep = None<LostOptions<(sweep: Sweep, format?: (typeof SWEEP_FORMATS)[number], options?: TextOptions) => string, typeof today.renderSweep>>;

export const use_renderTable: (table: Table, format?: 'text' | 'csv' | 'markdown', options?: TextOptions) => string = today.renderTable;
type Options_renderTable = None<LostOptions<(table: Table, format?: 'text' | 'csv' | 'markdown', options?: TextOptions) => string, typeof today.renderTable>>;

type FieldsRepeatOptions = None<Exclude<Paths<ReleasedRepeatOptions>, Paths<RepeatOptions>>>;
interface ReleasedRepeatOptions {
    budgetMs?: number;
    maxRepeats?: number;
    minRepeats?: number;
    relativeSpread?: number;
    signal?: AbortSignal;
}
export const makeRepeatOptions = (value: ReleasedRepeatOptions): RepeatOptions => value;
export const readRepeatOptions = (value: RepeatOptions): ReleasedRepeatOptions | Widened<ReleasedRepeatOptions> => value;

type FieldsRepeats = None<Exclude<Paths<ReleasedRepeats>, Paths<Repeats>>>;
interface ReleasedRepeats {
    median: number;
    quiet: boolean;
    samples: number[];
    spread: number;
}
export const readRepeats = (value: Repeats): ReleasedRepeats | Widened<ReleasedRepeats> => value;

export const use_repeatUntilQuiet: (measure: (repeat: number) => number | Promise<number>, options?: RepeatOptions) => Promise<Repeats> = today.repeatUntilQuiet;
type Options_repeatUntilQuiet = None<LostOptions<(measure: (repeat: number) => number | Promise<number>, options?: RepeatOptions) => Promise<Repeats>, typeof today.repeatUntilQuiet>>;

type FieldsReport = None<Exclude<Paths<ReleasedReport>, Paths<Report>>>;
interface ReleasedReport extends Provenance {
    devices: DeviceRecord[];
    expectedDevices?: number;
    results: Result[];
    schemaVersion: 1;
}
export const makeReport = (value: ReleasedReport): Report => value;
export const readReport = (value: Report): ReleasedReport | Widened<ReleasedReport> => value;

export const use_REPORT_FORMATS: Widened<readonly [
    "text",
    "json",
    "junit",
    "html",
    "markdown",
    "csv"
]> = today.REPORT_FORMATS;
declare const REPORT_FORMATS: readonly [
    "text",
    "json",
    "junit",
    "html",
    "markdown",
    "csv"
];

type FieldsReportFormat = None<Exclude<Paths<ReleasedReportFormat>, Paths<ReportFormat>>>;
type ReleasedReportFormat = (typeof REPORT_FORMATS)[number];
export const makeReportFormat = (value: ReleasedReportFormat): ReportFormat => value;

type FieldsResult = None<Exclude<Paths<ReleasedResult>, Paths<Result>>>;
interface ReleasedResult {
    advice?: string;
    device: number | null;
    durationMs?: number;
    evidence?: Evidence[];
    expected?: string;
    id: string;
    measurements: Record<string, Measurement>;
    seen?: string;
    status: Status;
    summary: string;
}
export const makeResult = (value: ReleasedResult): Result => value;
export const readResult = (value: Result): ReleasedResult | Widened<ReleasedResult> => value;

export const use_robustSpread: (samples: ArrayLike<number>) => number = today.robustSpread;
type Options_robustSpread = None<LostOptions<(samples: ArrayLike<number>) => number, typeof today.robustSpread>>;

type FieldsSection = None<Exclude<Paths<ReleasedSection>, Paths<Section>>>;
interface ReleasedSection {
    appendix?: boolean;
    facts?: Fact[];
    lines?: string[];
    plot?: Plot;
    table?: Table;
    title?: string;
}
export const makeSection = (value: ReleasedSection): Section => value;
export const readSection = (value: Section): ReleasedSection | Widened<ReleasedSection> => value;

type FieldsStatus = None<Exclude<Paths<ReleasedStatus>, Paths<Status>>>;
type ReleasedStatus = (typeof STATUSES)[number];
export const makeStatus = (value: ReleasedStatus): Status => value;

export const use_STATUSES: Widened<readonly [
    "fail",
    "error",
    "inconclusive",
    "warn",
    "pass",
    "skip"
]> = today.STATUSES;
declare const STATUSES: readonly [
    "fail",
    "error",
    "inconclusive",
    "warn",
    "pass",
    "skip"
];

type FieldsSweep = None<Exclude<Paths<ReleasedSweep<{ site: string }>>, Paths<Sweep<{ site: string }>>>>;
interface ReleasedSweep<Details = unknown> extends Provenance {
    details?: Details;
    device: DeviceRecord | null;
    evidence?: Evidence[];
    findings?: string[];
    kind: string;
    schemaVersion: 1;
    series: SweepSeries[];
    settings?: Record<string, string>;
    title: string;
    warnings?: string[];
    x: {
        label: string;
        unit?: string;
        scale?: 'linear' | 'log';
    };
    y: {
        label: string;
        unit?: string;
        better: 'higher' | 'lower';
    };
}
export const makeSweep = (value: ReleasedSweep<{ site: string }>): Sweep<{ site: string }> => value;
export const readSweep = (value: Sweep<{ site: string }>): ReleasedSweep<{ site: string }> | Widened<ReleasedSweep<{ site: string }>> => value;

export const use_SWEEP_FORMATS: Widened<readonly [
    "text",
    "json",
    "csv",
    "markdown",
    "html"
]> = today.SWEEP_FORMATS;
declare const SWEEP_FORMATS: readonly [
    "text",
    "json",
    "csv",
    "markdown",
    "html"
];

export const use_sweepPlot: (sweep: Sweep) => Plot = today.sweepPlot;
type Options_sweepPlot = None<LostOptions<(sweep: Sweep) => Plot, typeof today.sweepPlot>>;

type FieldsSweepPoint = None<Exclude<Paths<ReleasedSweepPoint>, Paths<SweepPoint>>>;
interface ReleasedSweepPoint {
    columns?: Record<string, Cell>;
    median: number | null;
    note?: string;
    samples?: number[];
    spread: number | null;
    status: 'ok' | 'timeout' | 'error' | 'fail' | 'skip' | 'inconclusive';
    x: number;
}
export const makeSweepPoint = (value: ReleasedSweepPoint): SweepPoint => value;
export const readSweepPoint = (value: SweepPoint): ReleasedSweepPoint | Widened<ReleasedSweepPoint> => value;

type FieldsSweepSeries = None<Exclude<Paths<ReleasedSweepSeries>, Paths<SweepSeries>>>;
interface ReleasedSweepSeries {
    name: string;
    points: SweepPoint[];
    reference?: boolean;
}
export const makeSweepSeries = (value: ReleasedSweepSeries): SweepSeries => value;
export const readSweepSeries = (value: SweepSeries): ReleasedSweepSeries | Widened<ReleasedSweepSeries> => value;

type FieldsTable = None<Exclude<Paths<ReleasedTable>, Paths<Table>>>;
interface ReleasedTable {
    columns: Column[];
    rows: Cell[][];
}
export const makeTable = (value: ReleasedTable): Table => value;
export const readTable = (value: Table): ReleasedTable | Widened<ReleasedTable> => value;

export const use_tableMarkup: (table: Table, label?: string) => Markup = today.tableMarkup;
type Options_tableMarkup = None<LostOptions<(table: Table, label?: string) => Markup, typeof today.tableMarkup>>;

type FieldsTextOptions = None<Exclude<Paths<ReleasedTextOptions>, Paths<TextOptions>>>;
interface ReleasedTextOptions {
    colour?: boolean;
    width?: number;
}
export const makeTextOptions = (value: ReleasedTextOptions): TextOptions => value;
export const readTextOptions = (value: TextOptions): ReleasedTextOptions | Widened<ReleasedTextOptions> => value;

export const use_worstStatus: (statuses: readonly Status[]) => Status = today.worstStatus;
type Options_worstStatus = None<LostOptions<(statuses: readonly Status[]) => Status, typeof today.worstStatus>>;
