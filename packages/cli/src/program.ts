import { Command } from 'commander';
import { version } from '../package.json';
import { addCheck } from './commands/check.js';
import { addCoop } from './commands/coop.js';
import { addCotenant } from './commands/cotenant.js';
import { addDevices } from './commands/devices.js';
import { addCompare } from './commands/compare.js';
import { addFleet } from './commands/fleet.js';
import { addOversub } from './commands/oversub.js';
import { addProfile } from './commands/profile.js';
import { addReport } from './commands/report.js';
import { addOccupancy } from './commands/occupancy.js';
import { addSpec } from './commands/spec.js';
import { examples, fallbackOption } from './options.js';

const COMMANDS = new Map([
  ['check', addCheck],
  ['devices', addDevices],
  ['occupancy', addOccupancy],
  ['profile', addProfile],
  ['cotenant', addCotenant],
  ['coop', addCoop],
  ['oversub', addOversub],
  ['report', addReport],
  ['compare', addCompare],
  ['fleet', addFleet],
  ['spec', addSpec],
]);

const EXIT_STATUS_HELP = `
Exit status:
  0  all passed, warned or was skipped   3  no usable device, or nothing could be checked
  1  a check failed or erred             4  nothing failed, but something was inconclusive
  2  bad usage, input or output        130  interrupted`;

/** The whole command line. A command's own work is imported only when it runs, so that start-up stays quick. */
export function createProgram(writeOut: (text: string) => void): Command {
  const program = new Command('gpu')
    .description('Predict, contend and verify GPU scheduling, on AMD and NVIDIA.')
    .configureOutput({ writeOut })
    .version(version)
    .addOption(fallbackOption().hideHelp())
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError('Add --help for the flags and examples.')
    .addHelpText(
      'after',
      examples({
        'gpu check': 'verify every GPU of this machine',
        'gpu check --backend emulator': 'the same, with no GPU',
        'gpu occupancy libkernels.so': 'find the kernels that fill a GPU worst',
        'gpu profile trace.json.gz': 'explain the kernels that a program launched',
        'gpu cotenant --cus 16 -- python bench.py': 'run a program with 16 units taken away',
      }) + `\n${EXIT_STATUS_HELP}`,
    );

  // `npm start` gives --fallback before whatever command follows.
  program.hook('preAction', (_, command) => {
    const { fallback } = program.opts<{ fallback?: string }>();
    if (fallback) command.setOptionValue('fallback', fallback);
  });

  // Defining all their flags takes a tenth of Node's own start-up, so a command that is named first is defined alone.
  const named = COMMANDS.get(process.argv[2] ?? '');
  for (const add of named ? [named] : COMMANDS.values()) add(program);
  return program;
}
