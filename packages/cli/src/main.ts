import { createProgram } from './program.js';
import { statusOfError } from './status.js';

// A reader that has seen enough, such as `head`, is no error of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

createProgram()
  .parseAsync()
  .catch(async (error: unknown) => {
    process.exitCode = await statusOfError(error);
  });
