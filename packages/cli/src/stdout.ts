import { fstatSync } from 'node:fs';

/** Writes all of the text to standard output, or throws an `InputError` that says why it could not. */
export async function writeStdout(text: string): Promise<void> {
  // `@gpu/core/files` is slow to load, and a terminal or a pipe needs none of its care for a full disk.
  if (fstatSync(1).isFile()) return (await import('@gpu/core/files')).writeAtomic('-', text);
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
    process.stdout.write(text, done),
  );
  // A reader that has seen enough, such as `head`, is no error of ours.
  if (!error || error.code === 'EPIPE' || error.code === 'ERR_STREAM_DESTROYED') return;
  throw (await import('@gpu/core/files')).fileError('write', 'standard output', error);
}
