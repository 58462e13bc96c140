import type { Command } from 'commander';
import { examples, FORMATS, integerFrom, numberFrom, repeated, withOutput } from '../options.js';
import type { MergeFlags, SlurmFlags } from './fleet-action.js';

/** Adds the flags by which reports are merged, and those for the result. */
function withMerge(command: Command): Command {
  command
    .option('--spec <file>', 'also hold each node to a spec, such as gpu spec writes')
    .option(
      '--tolerance <percent>',
      'how far a speed may differ from that of like GPUs (default: 10)',
      numberFrom(0, 1000),
    );
  return withOutput(command, FORMATS, ['spec']);
}

function addSlurm(fleet: Command): void {
  const command = fleet
    .command('slurm')
    .description('run gpu check as one Slurm job on each node, and merge the results')
    .usage('--nodes <list> --output-dir <folder> [options] [-- check arguments]')
    .argument('[check arguments...]', 'passed on to gpu check')
    .requiredOption('--nodes <list>', 'the nodes, as Slurm writes them: gpu[001-200]')
    .requiredOption(
      '--output-dir <folder>',
      'a folder that every node sees; nodes with a result in it are not run again',
    )
    .option('--partition <name>', 'the partition to submit to')
    .option('--account <name>', 'the account to charge')
    .option('--gpus <request>', 'the GPUs to ask for on each node: 8, or h100:8 (default: the whole node)')
    .option('--shared', 'let other jobs run on the node meanwhile, which may disturb the checks')
    .option('--job-minutes <count>', 'the time limit of each job (default: 10)', integerFrom(1))
    .option('--sbatch <argument>', 'one more argument for sbatch; may be repeated', repeated)
    .option('--bin <path>', 'the gpu command on the nodes (default: this one, with this Node)')
    .option(
      '--timeout <seconds>',
      'how long to wait for busy or slow nodes (default: 1800)',
      numberFrom(1, 2_000_000),
    )
    .option('--dry-run', 'print the sbatch commands, and run none');
  withMerge(command)
    .addHelpText(
      'after',
      examples({
        "gpu fleet slurm --nodes 'gpu[001-200]' --output-dir results":
          'check 200 nodes; again for those with no result',
        'gpu fleet slurm --nodes gpu7 --gpus 8 --output-dir results -- --expect-devices 8':
          'pass flags to gpu check',
        "gpu fleet slurm --nodes 'gpu[1-4]' --output-dir results --sbatch=--reservation=new --dry-run":
          'see what would be submitted',
      }),
    )
    .action(async (checkArgs: string[], flags: SlurmFlags) =>
      (await import('./fleet-action.js')).slurm(checkArgs, flags),
    );
}

function addMerge(fleet: Command): void {
  const command = fleet
    .command('merge')
    .description('make one report from a folder of them, and name the odd nodes and GPUs')
    .argument('<folder>', 'holds what gpu check --format json wrote on each node')
    .option('--nodes <list>', 'nodes that must have a result, besides those that gpu fleet slurm ran');
  withMerge(command)
    .addHelpText(
      'after',
      examples({
        'gpu fleet merge results --output fleet.html': 'one page for the whole cluster',
        "gpu fleet merge results --nodes 'gpu[001-200]'": 'also list the nodes that left no file',
        'gpu fleet merge results --spec site.yaml':
          'also fail nodes that are alike, but not what was ordered',
      }),
    )
    .action(async (folder: string, flags: MergeFlags) =>
      (await import('./fleet-action.js')).merge(folder, flags),
    );
}

export function addFleet(program: Command): void {
  const fleet = program
    .command('fleet')
    .description('check many nodes through Slurm, and find the odd one')
    .addHelpText(
      'after',
      examples({
        "gpu fleet slurm --nodes 'gpu[001-200]' --output-dir results": 'check 200 nodes',
        'gpu fleet merge results --output fleet.html': 'one page from any folder of reports',
      }),
    );
  addSlurm(fleet);
  addMerge(fleet);
}
