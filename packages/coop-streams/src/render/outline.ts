import { formatCount, formatSize } from '@gpu/core';
import {
  aboutRun,
  explanation,
  formatDevice,
  formatMeasurement,
  worstStatus,
  type Fact,
  type Outline,
  type RenderContext,
  type Result,
  type Section,
  type Table,
} from '@gpu/report';
import type { CoopReport, Timeline } from '../report.js';
import type { Statement } from '../trace/statements.js';
import { lanesSection } from './lanes.js';

const MOST_CASES = 3;
const MOST_PAIRS = 20;

const toMicrosecond = (ms: number): { value: number; text: string } => ({ value: ms, text: ms.toFixed(3) });

export function launchTable({ launches }: Timeline): Table {
  return {
    columns: [
      'Launch',
      'Kind',
      'Blocks',
      'Capacity',
      'Threads',
      'Shared',
      'Queued (ms)',
      'Start (ms)',
      'Span (ms)',
    ],
    rows: launches.map((launch) => [
      launch.name,
      launch.kind,
      launch.blocks,
      launch.capacity,
      launch.threads,
      { value: launch.shared, text: formatSize(launch.shared) },
      ...[launch.queuedMs, launch.startMs, launch.spanMs].map(toMicrosecond),
    ]),
  };
}

function sentence({ text, cases }: Statement): string {
  const shown = cases.slice(0, MOST_CASES).map((names) => names.join(', '));
  if (cases.length > MOST_CASES) shown.push(`${cases.length - MOST_CASES} more`);
  return `${text[0]!.toUpperCase()}${text.slice(1)} (${shown.join('; ')}).`;
}

function timelineSections(timeline: Timeline, { format, width }: RenderContext): Section[] {
  const { overlaps, statements } = timeline;
  const pairs = overlaps.map(({ launches, overlapMs }) => [...launches, toMicrosecond(overlapMs)]);
  return [
    ...(format === 'text' ? [lanesSection(timeline, width)] : []),
    { title: 'Policy seen', lines: statements.map(sentence) },
    { title: 'Launches', table: launchTable(timeline) },
    {
      title: 'Overlaps',
      table: { columns: ['Launch', 'With', 'Overlap (ms)'], rows: pairs },
      appendix: pairs.length > MOST_PAIRS,
    },
  ];
}

function resultSections(result: Result, alone: boolean): Section[] {
  const { id, status, summary, evidence = [] } = result;
  const facts = explanation(result);
  return alone
    ? [...evidence, { facts }]
    : [{ title: id, lines: [status === 'pass' ? summary : `${status}: ${summary}`], facts }, ...evidence];
}

function measurementSection({ id, measurements }: Result): Section {
  const facts = Object.entries(measurements).map(([name, value]): Fact => [name, formatMeasurement(value)]);
  return { title: `Measurements of ${id}`, facts, appendix: true };
}

export function outlineOf(report: CoopReport, context: RenderContext): Outline {
  const { host, devices, results, timeline } = report;
  const [device, alone] = [devices[0]!, results.length === 1];
  const status = worstStatus(results.map((result) => result.status));
  const summary = alone ? results[0]!.summary : formatCount(results.length, 'probe');
  const caveat = device.emulated ? ' (emulated: this says nothing about a real GPU)' : '';
  return {
    title: timeline?.name ?? (alone ? results[0]!.id : 'Scheduling probes'),
    verdict: { status, text: `${status.toUpperCase()}: ${summary}${caveat}` },
    facts: [
      ['Device', formatDevice(device)],
      ['Host', host.name],
    ],
    sections: [
      ...(timeline ? timelineSections(timeline, context) : []),
      ...results.flatMap((result) => resultSections(result, alone)),
      ...results.map(measurementSection),
      aboutRun(report, device),
    ],
  };
}
