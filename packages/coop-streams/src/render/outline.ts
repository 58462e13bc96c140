import { asSentence, formatCount, formatList } from '@gpu/core';
import {
  aboutRun,
  explanation,
  formatDevice,
  measurementFacts,
  sizeCell,
  tableOf,
  verdictLine,
  worstStatus,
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
  return tableOf(launches, {
    Launch: ({ name }) => name,
    Kind: ({ kind }) => kind,
    Blocks: ({ blocks }) => blocks,
    Capacity: ({ capacity }) => capacity,
    Threads: ({ threads }) => threads,
    Shared: ({ shared }) => sizeCell(shared),
    'Queued (ms)': ({ queuedMs }) => toMicrosecond(queuedMs),
    'Start (ms)': ({ startMs }) => toMicrosecond(startMs),
    'Span (ms)': ({ spanMs }) => toMicrosecond(spanMs),
  });
}

function sentence({ text, cases }: Statement): string {
  const names = cases.map((launches) => launches.join(', '));
  return asSentence(`${text} (${formatList(names, MOST_CASES, '; ')})`);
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

function measurementSection(result: Result): Section {
  return { title: `Measurements of ${result.id}`, facts: measurementFacts(result), appendix: true };
}

export function outlineOf(report: CoopReport, context: RenderContext): Outline {
  const { host, devices, results, timeline } = report;
  const [device, alone] = [devices[0]!, results.length === 1];
  const status = worstStatus(results.map((result) => result.status));
  const summary = alone ? results[0]!.summary : formatCount(results.length, 'probe');
  return {
    title: timeline?.name ?? (alone ? results[0]!.id : 'Scheduling probes'),
    verdict: verdictLine(status, summary, { emulated: device.emulated, headline: status.toUpperCase() }),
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
