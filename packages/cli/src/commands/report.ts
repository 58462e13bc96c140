import type { Command } from 'commander';
import { examples, FORMATS, MONITORING_FORMATS, withOutput, type OutputFlags } from '../options.js';

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('render any saved result in another format')
    .argument('<file>', 'what --format json wrote, or - for standard input');
  withOutput(command, [...FORMATS, ...MONITORING_FORMATS, 'trace'])
    .addHelpText(
      'after',
      examples({
        'gpu report node.json': 'read it in the terminal',
        'gpu report node.json --output node.html': 'one page with the evidence and plots',
        'gpu report node.json --format junit > junit.xml': 'for a CI system',
      }) + '\n\nThe exit status is 0 once the file is rendered, whatever its verdicts.',
    )
    .action(async (file: string, flags: OutputFlags) =>
      (await import('./report-action.js')).report(file, flags),
    );
}
