import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { GpuError, InputError } from '@gpu/core';
import { reportProgress, serve } from '@gpu/core/worker';

serve(
  {
    echo: (value) => value,
    throwNested() {
      const cause = new InputError('file-unwritable', 'no room');
      throw new GpuError('timeout', 'It failed.', { status: 7, remedy: 'Try again.', cause });
    },
    unsendable: () => 1n,
    crash() {
      process.stderr.write('last words\n');
      process.kill(process.pid, 'SIGSEGV');
    },
    hang() {
      reportProgress(spawn('sleep', ['60']).pid);
      return sleep(60_000);
    },
    async plod(steps, stepMs) {
      for (let step = 0; step < steps; step++) reportProgress(await sleep(stepMs, step));
    },
    failAtExit: () => void process.on('exit', () => (process.exitCode = 9)),
  },
  () => {
    if (process.env.UNPREPARED) throw new GpuError('no-addon', 'No addon.');
  },
);
