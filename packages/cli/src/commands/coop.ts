import type { Mode, Policy, Probe } from '@gpu/coop-streams';
import { Option, type Command } from 'commander';
import {
  choice,
  examples,
  expectOption,
  FORMATS,
  integerFrom,
  listOf,
  oneOf,
  withDevice,
  withOutput,
  type DeviceFlags,
  type OutputFlags,
} from '../options.js';

export interface CoopFlags extends DeviceFlags, OutputFlags {
  mode?: Mode;
  expect?: Policy;
  probe?: Probe[][];
  repeats?: number;
}

const PROBES: Probe[] = ['queues', 'priority', 'barrier'];

function parseProbe(text: string): Probe[] {
  return oneOf([...PROBES, 'all'])(text) === 'all' ? PROBES : [text as Probe];
}

export function addCoop(program: Command): void {
  const command = program
    .command('coop')
    .description('show how the GPU schedules cooperative and other launches across streams')
    .argument('[file]', 'a scenario, in JSON or YAML; - is standard input')
    .addOption(choice('--mode <mode>', 'run a built-in scenario (default: half)', ['least', 'half', 'full']))
    .addOption(expectOption('--mode least'))
    .addOption(
      new Option('--probe <name>', `measure ${PROBES.join(', ')} or all, in place of a scenario`)
        .argParser(listOf(parseProbe))
        .conflicts(['mode', 'expect']),
    )
    .option(
      '--repeats <count>',
      'the least number of runs behind each time (default: 5)',
      integerFrom(1, 1000),
    );
  withDevice(command, 'the time for each run on the device (default: 60)');
  withOutput(command, [...FORMATS, 'trace'])
    .addHelpText(
      'after',
      examples({
        'gpu coop': 'two cooperative launches of over half the device each, and an ordinary one',
        'gpu coop --mode full --output full.html': 'a timeline with a row for each unit',
        'gpu coop pipeline.yaml': 'your own streams, launches and expectations',
        'gpu coop pipeline.yaml --format trace --output trace.json': 'the same, for Perfetto',
        'gpu coop --probe all': 'streams at once, priority, and the cost of the grid barrier',
      }),
    )
    .action(async (file: string | undefined, flags: CoopFlags) =>
      (await import('./coop-action.js')).coop(file, flags),
    );
}
