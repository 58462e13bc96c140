import { createProgram } from './program.js';
import { Status, statusOfError } from './status.js';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no error of ours.
  if (error.code === 'EPIPE') return;
  process.stderr.write(`error: The result could not be written to stdout: ${error.message}\n`);
  process.once('exit', () => (process.exitCode = Status.usage));
});
// A note that nobody can read must not cost the result.
process.stderr.on('error', () => {});

createProgram()
  .parseAsync()
  .catch(async (error: unknown) => {
    process.exitCode = await statusOfError(error);
  });
