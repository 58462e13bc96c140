import type { Level } from '@gpu/check';
import type { Command } from 'commander';
import {
  choice,
  examples,
  expectOption,
  FORMATS,
  integerFrom,
  listOf,
  numberFrom,
  repeated,
  withDevice,
  withOutput,
  type DeviceFlags,
  type OutputFlags,
} from '../options.js';

export interface CheckFlags extends DeviceFlags, OutputFlags {
  level?: Level;
  /** In seconds. */
  duration?: number;
  only?: string[];
  list?: boolean;
  load?: string[];
  expectDevices?: number;
  expect?: 'serialized' | 'concurrent';
  allowManaged?: boolean;
  scale?: number;
}

const LEVELS: Level[] = ['passive', 'quick', 'full', 'burn'];

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('verify that each GPU is healthy, and schedules work as it promises')
    .addOption(choice('--level <level>', 'how much to check; quick by default, and with --only, all', LEVELS))
    .option('--duration <seconds>', 'how long the burn lasts (default: 60)', numberFrom(0.001, 1_000_000))
    .option(
      '--only <prefix>',
      'run only the checks whose ids start with this; may be repeated',
      listOf(String),
    )
    .option('--list', 'list all the checks, and run none')
    .option('--load <module>', 'also run the checks that a module exports', repeated)
    .option('--expect-devices <count>', 'fail if fewer devices are visible', integerFrom(1))
    .addOption(expectOption('two small cooperative launches'))
    .option('--allow-managed', 'let oversub.managed run on a real GPU, which it can hang')
    .option('--scale <share>', 'do this share of the work, for a very slow device', numberFrom(0.001, 1));
  withDevice(
    command,
    'the time for each check, beyond any --duration (default: 60)',
    'check only this device (default: all)',
  );
  withOutput(command, FORMATS, ['load'])
    .addHelpText(
      'after',
      examples({
        'gpu check': 'the quick checks, on every visible GPU',
        'gpu check --level passive': 'only what the driver knows, which is safe beside a job',
        'gpu check --level burn --duration 600':
          'also memory, speeds and links, and ten minutes at full power',
        'gpu check --only coop.streams --device 1': 'three checks on one of them',
        'gpu check --expect-devices 8 --output node.json': "a node's health, kept for gpu compare",
        'GPU_SDK_EMULATOR_FAULT=leaky-barrier gpu check --backend emulator': 'see what a failure looks like',
      }),
    )
    .action(async (flags: CheckFlags) => (await import('./check-action.js')).check(flags));
}
