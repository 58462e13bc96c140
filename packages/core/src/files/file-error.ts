import { getSystemErrorMap } from 'node:util';
import { InputError } from '../errors.js';

/** A failed file operation as an `InputError`: `cannot read a.json: no such file or directory`. */
export function fileError(action: 'read' | 'write', path: string, cause: unknown): InputError {
  if (cause instanceof InputError) return cause;
  const { code, errno, message } = cause as NodeJS.ErrnoException;
  const reason = code === 'EISDIR' ? 'it is a folder' : (getSystemErrorMap().get(errno ?? 0)?.[1] ?? message);
  const unreadable = code === 'ENOENT' ? 'file-not-found' : 'file-unreadable';
  const errorCode = action === 'read' ? unreadable : 'file-unwritable';
  return new InputError(errorCode, `cannot ${action} ${path}: ${reason}`, { cause });
}

/** Makes synchronous calls of the file system, and turns their failure into a {@link fileError}. */
export function accessing<T>(action: 'read' | 'write', path: string, calls: () => T): T {
  try {
    return calls();
  } catch (error) {
    throw fileError(action, path, error);
  }
}
