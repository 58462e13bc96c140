import {
  formatDevice,
  InputError,
  renderOutline,
  renderReport,
  renderTable,
  requireOneOf,
  type TextOptions,
} from '@gpu/report';
import type { CoopReport } from '../report.js';
import { chromeTrace } from './chrome-trace.js';
import { timelinePage } from './html.js';
import { lanesSection } from './lanes.js';
import { launchTable, outlineOf } from './outline.js';

const FORMATS = ['text', 'json', 'junit', 'html', 'trace', 'markdown', 'csv'] as const;

/** `trace` is Chrome's trace JSON. `csv` has a row for each launch, or else is that of any report. */
export type CoopFormat = (typeof FORMATS)[number];

/** A report of a scenario or of probes as a whole file. It needs no GPU, so a stored one will do. */
export function renderCoop(
  report: CoopReport,
  format: CoopFormat = 'text',
  options: TextOptions = {},
): string {
  const { timeline, devices, results } = report;
  const outline = outlineOf(report);
  switch (requireOneOf('format', format, FORMATS)) {
    case 'text': {
      const lanes = timeline ? [lanesSection(timeline, options.width)] : [];
      return renderOutline({ ...outline, sections: [...lanes, ...outline.sections] }, 'text', options);
    }
    case 'html':
      return timeline ? timelinePage(outline, timeline, devices[0]!.units) : renderOutline(outline, 'html');
    case 'trace':
      if (timeline) return chromeTrace(timeline, formatDevice(devices[0]!));
      throw new InputError(
        'no-timeline',
        `${results[0]!.id} has no timeline to trace: ${results[0]!.summary}`,
      );
    case 'markdown':
      return renderOutline(outline, 'markdown');
    case 'csv':
      return timeline ? renderTable(launchTable(timeline), 'csv') : renderReport(report, 'csv');
    case 'json':
      return renderReport(report, 'json');
    case 'junit':
      return renderReport(report, 'junit');
  }
}
