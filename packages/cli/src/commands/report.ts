import type { ReportFormat } from '@gpu/report';
import type { Command } from 'commander';
import { examples, withOutput, type OutputFlags } from '../options.js';

/** `REPORT_FORMATS` of `@gpu/report`, which start-up does not load. */
export const reportFormats: ReportFormat[] = ['text', 'json', 'junit', 'html', 'markdown', 'csv'];

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('render a saved check, sweep, comparison or fleet report in another format')
    .argument('<file>', 'what --format json wrote, or - for standard input');
  withOutput(command, reportFormats)
    .addHelpText(
      'after',
      examples({
        'gpu report node.json': 'read it in the terminal',
        'gpu report node.json --output node.html': 'one page with the evidence and plots',
        'gpu report node.json --format junit > junit.xml': 'for a CI system',
      }) + '\n\nThe exit status is 0 once the file is rendered, whatever its verdicts.',
    )
    .action(async (file: string, flags: OutputFlags<ReportFormat>) =>
      (await import('./report-action.js')).report(file, flags),
    );
}
