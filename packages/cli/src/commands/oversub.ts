import type { Strategy, WorkloadOptions } from '@gpu/hmm-oversub';
import { Option, type Command } from 'commander';
import {
  choice,
  examples,
  FORMATS,
  integerFrom,
  listOf,
  numberFrom,
  oneOf,
  withDevice,
  withOutput,
  type DeviceFlags,
  type OutputFlags,
} from '../options.js';

export interface OversubFlags extends DeviceFlags, OutputFlags, WorkloadOptions {
  dryRun?: boolean;
}

export interface OversubSweepFlags extends Omit<OversubFlags, 'strategy' | 'ratio' | 'size'> {
  strategies?: Strategy[];
  ratios?: number[];
}

const STRATEGIES: Strategy[] = ['staged', 'zero-copy', 'managed'];
const ratio = numberFrom(0.001, 1000);

function withWorkload(command: Command): Command {
  command
    .option('--budget <size>', 'use at most this much device memory; a ratio is then of this')
    .option('--host-limit <size>', 'use at most this much host memory')
    .option('--workers <count>', 'processes, each with an equal share (default: 1)', integerFrom(1, 1024))
    .addOption(
      choice('--access <order>', 'the order of a pass; staged allows only the first', [
        'sequential',
        'strided',
        'random',
      ]),
    )
    .option('--stride <size>', 'for strided access (default: 64KiB)')
    .option('--read-only', 'passes compare the data and write nothing')
    .option('--passes <count>', 'passes over the data (default: 5)', integerFrom(1, 100_000))
    .addOption(
      choice(
        '--pattern <values>',
        'values by worker, position and pass (the default), or 2.5 plus 10 a pass',
        ['unique', 'constant'],
      ),
    )
    .option('--verify-on-host', 'have the host compare every word too, and not only samples')
    .option('--advise', 'managed: advise the driver to keep what fits, and to use the rest in place')
    .option('--prefetch', 'managed: move pages ahead of the kernels')
    .option('--allow-managed', 'let the managed strategy run on a real GPU, which it can hang')
    .option('--dry-run', 'print the plan, and allocate nothing');
  return withDevice(command, 'how long a worker may make no progress (default: 60)');
}

function addSweep(oversub: Command): void {
  const command = oversub
    .command('sweep')
    .description('measure throughput against ratio, and name the best strategy for each')
    .option(
      '--strategy, --strategies <names>',
      'a list (default: all that may run)',
      listOf(oneOf(STRATEGIES)),
    )
    .option('--ratio, --ratios <ratios>', 'a list (default: 0.5,0.9,1,1.1,1.3,1.5,2)', listOf(ratio));
  withOutput(withWorkload(command), FORMATS)
    .addHelpText(
      'after',
      examples({
        'gpu oversub sweep --output sweep.html': 'a plot of every strategy beside the link',
        'gpu oversub sweep --budget 4GiB --ratios 1.1,1.3,2': 'a quick one, as if the device had 4 GiB',
        'gpu oversub sweep --allow-managed --prefetch': 'with managed memory, on demand and prefetched',
      }),
    )
    .action(async (flags: OversubSweepFlags) => {
      const early = oversub.options.find(
        (option) => oversub.getOptionValueSource(option.attributeName()) === 'cli',
      );
      if (early) command.error(`error: give ${early.long} after 'sweep'`);
      await (await import('./oversub-action.js')).sweep(flags);
    });
}

export function addOversub(program: Command): void {
  const command = program
    .command('oversub')
    .description('run and verify a working set larger than device memory')
    .addOption(choice('--strategy <name>', 'how to hold the overflow (default: staged)', STRATEGIES))
    .option('--ratio <ratio>', 'the working set, as a multiple of device memory (default: 1.1)', ratio)
    .addOption(new Option('--size <size>', 'the working set, such as 90GiB').conflicts('ratio'));
  withOutput(withWorkload(command), FORMATS)
    .addHelpText(
      'after',
      examples({
        'gpu oversub --ratio 1.3 --dry-run': 'what 1.3 × device memory would take, and whether that is safe',
        'gpu oversub --ratio 1.3': 'what it costs when the overflow is staged',
        'gpu oversub --strategy zero-copy --size 90GiB --access random': 'random access across the link',
        'gpu oversub --strategy managed --workers 8 --allow-managed':
          'eight processes that make the driver page',
        'gpu oversub sweep --output sweep.html': 'which strategy is best at each ratio',
      }),
    )
    .action(async (flags: OversubFlags) => (await import('./oversub-action.js')).oversub(flags));
  addSweep(command);
}
