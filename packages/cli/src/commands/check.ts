import type { Level } from '@gpu/check';
import { InvalidArgumentError, type Command } from 'commander';
import {
  choice,
  examples,
  expectOption,
  FORMATS,
  integerFrom,
  listOf,
  MONITORING_FORMATS,
  numberFrom,
  repeated,
  withBackend,
  withOutput,
  type BackendFlags,
  type OutputFlags,
} from '../options.js';

export interface CheckFlags extends BackendFlags, OutputFlags {
  device?: (number | string)[];
  level?: Level;
  /** In seconds. */
  duration?: number;
  only?: string[];
  skip?: string[];
  /** In seconds. */
  deadline?: number;
  nodeName?: string;
  spec?: string;
  /** In per cent. */
  tolerance?: number;
  list?: boolean;
  load?: string[];
  expectDevices?: number;
  expect?: 'serialized' | 'concurrent';
  allowManaged?: boolean;
  scale?: number;
}

const LEVELS: Level[] = ['passive', 'quick', 'full', 'burn'];

function deviceName(text: string): number | string {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  if (/^((gpu-|mig-)?[\da-f-]{16,}|[\da-f:]+:[\da-f]{2}\.[0-7])$/i.test(text)) return text;
  throw new InvalidArgumentError('It must be an integer of at least 0, a whole UUID or a PCI address.');
}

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
    .option(
      '--skip <prefix>',
      'leave out the checks whose ids start with this; may be repeated',
      listOf(String),
    )
    .option('--list', 'list all the checks, and run none')
    .option('--load <module>', 'also run the checks that a module exports', repeated)
    .option('--expect-devices <count>', 'fail if fewer devices are visible', integerFrom(1))
    .option('--spec <file>', 'also hold the node to a spec, such as gpu spec writes')
    .option(
      '--tolerance <percent>',
      "how far a speed may be below that of the node's like GPUs (default: each speed's own)",
      numberFrom(0, 99),
    )
    .option('--node-name <name>', "the node's name in the report (default: the host's name)")
    .addOption(expectOption('two small cooperative launches'))
    .option('--allow-managed', 'let oversub.managed run on a real GPU, which it can hang')
    .option('--scale <share>', 'do this share of the work, for a very slow device', numberFrom(0.001, 1));
  withBackend(command, 'the time for each check, beyond any --duration (default: 60)')
    .option('--deadline <seconds>', 'the time for the whole run', numberFrom(0.001, 2_000_000))
    .option(
      '--device <list>',
      'check only these: indexes, UUIDs or PCI addresses (default: all)',
      listOf(deviceName),
    );
  withOutput(command, [...FORMATS, ...MONITORING_FORMATS], ['load', 'spec'])
    .addHelpText(
      'after',
      examples({
        'gpu check': 'the quick checks, on every visible GPU',
        'gpu check --level passive': 'only what the driver knows, which is safe beside a job',
        'gpu check --level burn --duration 600':
          'also memory, speeds and links, and ten minutes at full power',
        'gpu check --only coop.streams --device 1': 'three checks on one of them',
        'gpu check --expect-devices 8 --output node.json': "a node's health, kept for gpu compare",
        'gpu check --level passive --output gpu.prom': "metrics for Prometheus's node exporter",
        'GPU_SDK_EMULATOR_FAULT=leaky-barrier gpu check --backend emulator': 'see what a failure looks like',
      }),
    )
    .action(async (flags: CheckFlags) => (await import('./check-action.js')).check(flags));
}
