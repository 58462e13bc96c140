import { InputError } from '@gpu/core';
import { parseJson } from '@gpu/core/text';

/** Runs `read` on a stored file's JSON, and names the file in whatever is wrong with it. */
export function parseStored<T>(
  text: string,
  file: { path: string; what: string; code: string },
  read: (value: Record<string, unknown>) => T,
): T {
  const value = Object(parseJson(text, file)) as Record<string, unknown>;
  const { schemaVersion = 1 } = value;
  if (typeof schemaVersion === 'number' && schemaVersion > 1) {
    const message = `${file.path} has schemaVersion ${schemaVersion}, newer than the 1 that this version reads. Upgrade the @gpu packages`;
    throw new InputError('newer-schema', message);
  }
  try {
    return read(value);
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new InputError(file.code, `${file.path} is not ${file.what}: ${cause.message}`, { cause });
  }
}
