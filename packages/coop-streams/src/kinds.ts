/** The document that `gpu coop` writes. Reading and rendering it needs no GPU. */
import { InputError, invalid } from '@gpu/core';
import {
  formatDevice,
  renderDocument,
  renderOutline,
  reportKind,
  type DocumentKind,
  type TextOptions,
} from '@gpu/report';
import schema from '../schema/coop.schema.json';
import { chromeTrace } from './render/chrome-trace.js';
import { timelinePage } from './render/html.js';
import { launchTable, outlineOf } from './render/outline.js';
import type { CoopReport } from './report.js';

/** `trace` is Chrome's trace JSON. `csv` has a row for each launch, or else is that of any report. */
export type CoopFormat = 'text' | 'json' | 'junit' | 'html' | 'trace' | 'markdown' | 'csv';

/** The files of 0.1.0 state no kind. */
function recognises({ timeline, results }: Record<string, unknown>): boolean {
  if (!Array.isArray(results) || results.length === 0) return false;
  return timeline !== undefined || results.every((result) => String(result?.id).startsWith('coop.probe.'));
}

function validate(report: CoopReport, prefix: string): void {
  reportKind.validate!(report, prefix);
  const refusal = (place: string, expected: string, got: unknown): InputError =>
    invalid(`${prefix}: ${place}`, expected, got, 'invalid-report');
  for (const key of ['devices', 'results'] as const) {
    if (report[key].length === 0) throw refusal(key, 'a list of at least one', []);
  }
  const streams = report.timeline?.streams.map(({ name }) => name);
  report.timeline?.launches.forEach((launch, at) => {
    const place = `timeline.launches[${at}]`;
    if (!streams!.includes(launch.stream))
      throw refusal(`${place}.stream`, 'one of the streams', launch.stream);
    for (const key of ['blockStartMs', 'blockEndMs', 'blockUnit'] as const) {
      const { length } = launch[key];
      if (length !== launch.blocks)
        throw refusal(`${place}.${key}.length`, `${launch.blocks}, its blocks`, length);
    }
  });
}

/** A report of a scenario, with its timeline, or of probes. */
export const coopKind: DocumentKind<CoopReport> = {
  ...reportKind,
  name: 'coop',
  schema,
  recognises,
  validate,
  outline: outlineOf,
  table: (report) => (report.timeline ? launchTable(report.timeline) : reportKind.table(report)),
  formats: {
    html(report, context) {
      const [outline, { timeline, devices }] = [outlineOf(report, context), report];
      return timeline ? timelinePage(outline, timeline, devices[0]!.units) : renderOutline(outline, 'html');
    },
    trace({ timeline, devices, results }) {
      if (timeline) return chromeTrace(timeline, formatDevice(devices[0]!));
      throw new InputError(
        'no-timeline',
        `${results[0]!.id} has no timeline to trace: ${results[0]!.summary}`,
      );
    },
  },
};

/** The kinds of document that this package defines. */
export const kinds: readonly DocumentKind[] = [coopKind];

/** A report of a scenario or of probes as a whole file. It needs no GPU, so a stored one will do. */
export function renderCoop(
  report: CoopReport,
  format: CoopFormat = 'text',
  options: TextOptions = {},
): string {
  return renderDocument(coopKind, report, format, options);
}
