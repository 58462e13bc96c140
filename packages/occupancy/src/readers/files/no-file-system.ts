// Outside Node, the `imports` of package.json put this module in the place of read-path.ts.
import { InputError } from '@gpu/core';

export async function readPath(): Promise<never> {
  throw new InputError(
    'no-file-system',
    'a path can be read only in Node; pass the bytes of the file instead',
  );
}
