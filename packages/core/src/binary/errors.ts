import { InputError } from '../errors.js';
import { formatSize } from '../quantities.js';

/** One cubin or code object is held in memory whole. The largest in cuBLASLt is 16 MiB. */
export const MAX_IMAGE_BYTES: number = 2 ** 30;

/** The error for bytes that break their own format. */
export function corrupt(cause: string): InputError {
  return new InputError('corrupt-binary', `corrupt: ${cause}`);
}

/** The error for a format, or a version of one, that we cannot read. */
export function unsupported(what: string): InputError {
  return new InputError('unsupported-format', `${what} is not supported`);
}

/** Throws `input-too-large` before a size that a file states is allocated. */
export function requireSize(what: string, bytes: number, limit: number): void {
  if (bytes <= limit) return;
  throw new InputError(
    'input-too-large',
    `${what} is ${formatSize(bytes)}; the limit is ${formatSize(limit)}`,
  );
}
