import { InputError } from '@gpu/core';
import { parseJson, refuseNewerSchema } from '@gpu/core/text';

/** Runs `read` on a stored file's JSON, and names the file in whatever is wrong with it. */
export function parseStored<T>(
  text: string,
  file: { path: string; what: string; code: string },
  read: (value: Record<string, unknown>) => T,
): T {
  const value = Object(parseJson(text, file)) as Record<string, unknown>;
  refuseNewerSchema(value, file.path);
  try {
    return read(value);
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new InputError(file.code, `${file.path} is not ${file.what}: ${cause.message}`, { cause });
  }
}
