import type { Command } from 'commander';
import {
  examples,
  FORMATS,
  withBackend,
  withOutput,
  type BackendFlags,
  type OutputFlags,
} from '../options.js';

export type DevicesFlags = BackendFlags & OutputFlags;

export function addDevices(program: Command): void {
  const command = program.command('devices').description('list the visible GPUs');
  withBackend(command, 'the time for the driver to start (default: 60)');
  withOutput(
    command,
    FORMATS.filter((format) => format !== 'junit'),
  )
    .addHelpText(
      'after',
      examples({
        'gpu devices': 'a line for each',
        'gpu devices --format json': 'with all limits, capabilities and modes',
      }),
    )
    .action(async (flags: DevicesFlags) => (await import('./devices-action.js')).devices(flags));
}
