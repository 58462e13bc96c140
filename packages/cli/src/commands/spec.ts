import type { Command } from 'commander';
import { examples, numberFrom, withOutput } from '../options.js';
import type { SpecFlags } from './spec-action.js';

export function addSpec(program: Command): void {
  const command = program
    .command('spec')
    .description("write what a node should be, from a good node's report")
    .argument('<reports...>', 'what gpu check --format json wrote on a good node of each kind')
    .option(
      '--tolerance <percent>',
      "how far each floor lies below the slowest GPU's speed (default: 10)",
      numberFrom(0, 99),
    );
  withOutput(command, ['yaml', 'json'])
    .addHelpText(
      'after',
      examples({
        'gpu spec good.json --output site.yaml': 'for gpu check --spec and gpu fleet merge --spec',
        'gpu spec h100.json l40s.json --output site.yaml': 'a cluster with two kinds of node',
      }),
    )
    .action(async (reports: string[], flags: SpecFlags) =>
      (await import('./spec-action.js')).spec(reports, flags),
    );
}
