import { Option, type Command } from 'commander';
import {
  choice,
  examples,
  FORMATS,
  integerFrom,
  listOf,
  numberFrom,
  repeated,
  withBackend,
  withOutput,
  type BackendFlags,
  type OutputFlags,
} from '../options.js';

/** The flags of both forms. Times are in seconds. */
export interface HoldFlags extends BackendFlags {
  device?: string;
  load: 'idle' | 'memory';
  maxOccupancy: number;
  wait: number;
  grace: number;
  lease: number;
  clusterSize?: number;
}

type Method = 'hold' | 'partition';
type NamedPlacement = 'hardware' | 'packed' | 'spread';

export interface CotenantFlags extends HoldFlags, OutputFlags {
  cus?: number;
  method: Method;
  placement: NamedPlacement;
  ids?: number[];
  binary?: string;
  log?: string;
}

export interface SweepFlags extends HoldFlags, OutputFlags {
  cus: number[];
  placement?: NamedPlacement[];
  method?: Method[];
  repeats?: number;
  byKernel?: boolean;
  oneRun?: boolean;
  warmup?: number;
  untilExit?: boolean;
  metric?: string[];
  better?: 'higher' | 'lower';
  unit?: string;
}

const seconds = numberFrom(0, 2_000_000);

const EXIT_STATUS_HELP = `
Exit status: the command's; 1 when the units cannot be held; 2 for bad usage; 130 when interrupted.
The command finds the number of free units in GPU_SDK_FREE_UNITS, and those to plan for in GPU_SDK_USABLE_UNITS.`;

function withHold(command: Command, timeoutHelp: string): Command {
  command
    .addOption(
      choice('--load <load>', 'what the blocks do: sleep, or compete for bandwidth', [
        'idle',
        'memory',
      ]).default('idle'),
    )
    .option(
      '--max-occupancy <k>',
      "reserve only a Kth of a unit's shared memory for each block",
      integerFrom(1, 64),
      1,
    )
    .option('--wait <seconds>', 'how long the blocks may take to become resident', seconds, 30)
    .option('--grace <seconds>', 'a pause once they are', seconds, 0)
    .option(
      '--lease <seconds>',
      'give the units back after this long with no sign of life',
      numberFrom(0.001, 2_000_000),
      60,
    )
    .option(
      '--cluster-size <blocks>',
      'count GPU_SDK_USABLE_UNITS for such clusters (default: 2 on NVIDIA, if it has any)',
      integerFrom(1, 16),
    )
    .option('--device <list>', 'the visible-devices variables, for the hold and the command');
  // Whatever follows the command's name is the command's own.
  return withBackend(command, timeoutHelp).passThroughOptions();
}

function addSweep(parent: Command): void {
  const command = parent
    .command('sweep')
    .description('measure a command at several counts, and find where it falls off a cliff')
    .argument('<command...>', 'the program and its arguments, after --')
    .requiredOption('--cus <counts>', 'how many units to take away, such as 0,4,8,16', listOf(integerFrom(0)))
    .option('--placement <list>', 'a curve for each of hardware (default), packed and spread', listOf(String))
    .option('--method <list>', 'hold (default), partition, or both', listOf(String))
    .option('--by-kernel', 'record the kernels, and say which of them lost the time, and why')
    .addOption(
      new Option('--one-run', 'do that in one run of the program, whose hold changes as it goes').conflicts(
        'metric',
      ),
    )
    .option('--warmup <seconds>', 'in one run: wait this long after the first launch', seconds)
    .option('--until-exit', 'in one run: do not end the program once the spread is small')
    .option(
      '--repeats <count>',
      'runs at each point (default: 3), or in one run the fewest visits (5)',
      integerFrom(1, 1000),
    )
    .option(
      '--metric <regex>',
      'take the figure from the output, in place of wall time; may be repeated',
      repeated,
    )
    .addOption(choice('--better <way>', 'for a metric (default: higher)', ['higher', 'lower']))
    .option('--unit <unit>', "the metric's unit, for the table and the plot");
  withOutput(withHold(command, 'the time for each run (default: 600)'), FORMATS)
    .addHelpText(
      'after',
      examples({
        'gpu cotenant sweep --cus 0,4,8,16,32 -- ./bench': 'wall time against units lost',
        'gpu cotenant sweep --cus 0,4,8,16 --placement packed,spread --one-run -- python train.py':
          'the kernel behind each cliff, from one run',
        "gpu cotenant sweep --cus 0,4,16 --placement packed,spread --metric '(\\S+) TFLOP/s' --output gemm.html -- python gemm.py":
          "the program's own figure, as a plot",
      }),
    )
    .action(async (words: string[], flags: SweepFlags) => {
      if (!flags.oneRun && (flags.warmup !== undefined || flags.untilExit))
        command.error('error: --warmup and --until-exit need --one-run');
      await (await import('./cotenant-sweep-action.js')).sweep(words, flags);
    });
}

/** Commander takes a first operand of `sweep` for the subcommand, even after `--`, and drops the flags before it. */
function keepFormsApart(command: Command): void {
  const parseOptions = command.parseOptions.bind(command);
  command.parseOptions = (args) => {
    const parsed = parseOptions(args);
    if (parsed.operands[0] !== 'sweep' || args[0] === 'sweep') return parsed;
    if (args[args.indexOf('sweep') - 1] !== '--')
      command.error('error: the flags of a sweep go after the word sweep');
    return { ...parsed, operands: ['--', ...parsed.operands] };
  };
}

export function addCotenant(program: Command): void {
  const command = program
    .command('cotenant')
    .description('run a program with compute units taken away')
    .usage('--cus <count> [options] -- <command...>')
    .argument('[command...]', 'the program and its arguments; with none, hold until ended (AMD only)')
    .option('--cus <count>', 'how many units to hold; 0 runs the command alone', integerFrom(0))
    .addOption(
      choice('--placement <placement>', 'which units', ['hardware', 'packed', 'spread']).default('hardware'),
    )
    .addOption(
      choice('--method <method>', "blocks that hold the units, or the vendor's own partition", [
        'hold',
        'partition',
      ]).default('hold'),
    )
    .addOption(
      new Option('--ids <list>', 'hold the units with these ids')
        .argParser(listOf(integerFrom(0)))
        .conflicts('placement'),
    )
    .option('--log <file>', 'gets a line with READY once all blocks are resident')
    .addOption(
      new Option('--binary <path>', "someone else's holder, given the count (AMD only)").conflicts([
        'ids',
        'placement',
        'load',
      ]),
    )
    .option('--arch <gfx>', 'accepted for hipblaslt-cotenant scripts, and not needed');
  withOutput(withHold(command, 'end the command after this long'), FORMATS, ['binary', 'log'])
    .addHelpText(
      'after',
      examples({
        'gpu cotenant --cus 16 -- python bench.py': 'run it with 16 units fewer',
        'gpu cotenant --cus 8 --load memory --output run.json -- ./bench':
          'beside a load like a collective, and keep the evidence',
        'gpu cotenant sweep --help': 'several counts, with a plot',
      }) + `\n${EXIT_STATUS_HELP}`,
    )
    .action(async (words: string[], flags: CotenantFlags) => {
      if (flags.cus === undefined && !flags.ids)
        command.error("error: required option '--cus <count>' not specified");
      if (flags.cus === 0 && words.length === 0) command.error('error: --cus 0 needs a command, after --');
      if (flags.method === 'partition' && words.length === 0)
        command.error('error: --method partition needs a command, after --');
      if (flags.ids && (flags.cus ?? flags.ids.length) !== flags.ids.length) {
        command.error(`error: --cus must be the number of --ids, ${flags.ids.length}; got ${flags.cus}`);
      }
      await (await import('./cotenant-action.js')).cotenant(words.slice(words[0] === '--' ? 1 : 0), flags);
    });
  addSweep(command);
  keepFormsApart(command);
}
