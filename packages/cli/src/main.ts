import { CommanderError } from 'commander';
import { handleInterrupts } from './interrupt.js';
import { createProgram } from './program.js';
import { EXIT } from './status.js';
import { writeStdout } from './stdout.js';

async function run(): Promise<void> {
  let help = '';
  try {
    await createProgram((text) => (help += text)).parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    // Commander has printed a mistake in the flags itself. Help and the version are results like any other.
    if (error.exitCode !== 0) process.exitCode = EXIT.usage;
    if (help) await writeStdout(help);
  }
}

// Whoever writes a result hears of a failure by itself, and a note that nobody can read must not cost the result.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
handleInterrupts();
run().catch(async (error: unknown) => {
  process.exitCode = (await import('./errors.js')).printError(error);
});
