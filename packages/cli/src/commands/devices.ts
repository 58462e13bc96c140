import type { Command } from 'commander';
import { examples, withBackend, withOutput, type BackendFlags, type OutputFlags } from '../options.js';

export type DevicesFlags = BackendFlags & OutputFlags<'text' | 'json' | 'csv' | 'markdown'>;

export function addDevices(program: Command): void {
  const command = program.command('devices').description('list the visible GPUs');
  withBackend(command, 'the time for the driver to start (default: 60)');
  withOutput(command, ['text', 'json', 'csv', 'markdown'])
    .addHelpText(
      'after',
      examples({
        'gpu devices': 'a line for each',
        'gpu devices --format json': 'with all limits and capabilities',
      }),
    )
    .action(async (flags: DevicesFlags) => (await import('./devices-action.js')).devices(flags));
}
