import { readFleetDocument, renderFleet } from '@gpu/fleet';
import {
  InputError,
  renderComparison,
  renderReport,
  renderSweep,
  requireOneOf,
  SWEEP_FORMATS,
  type ReportFormat,
} from '@gpu/report';
import type { OutputFlags } from '../options.js';
import { emit, textOptions } from '../output.js';

export async function report(file: string, flags: OutputFlags<ReportFormat>): Promise<void> {
  const { type, document } = await readFleetDocument(file);
  const [format, options] = [flags.format, textOptions(flags)];
  switch (type) {
    case 'report':
      return emit(renderReport(document, format, options), flags);
    case 'sweep':
      return emit(
        renderSweep(document, requireOneOf('--format for a sweep', format, SWEEP_FORMATS), options),
        flags,
      );
    case 'comparison':
      return emit(renderComparison(document, format, options), flags);
    case 'fleet':
      return emit(renderFleet(document, format, options), flags);
    case 'roster':
      throw new InputError(
        'not-a-report',
        `${file} is not a report: it lists nodes. Use gpu fleet merge on its folder`,
      );
  }
}
