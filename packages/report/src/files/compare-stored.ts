import { InputError } from '@gpu/core';
import type { CompareOptions } from '../compare/comparison.js';
import type { DocumentKind, DocumentOfKind } from '../kind.js';
import { comparisonKind } from '../kinds/comparison.js';
import { readStored } from './read-document.js';

/** Reads two files as {@link readStored} does, and compares them in the way of their kind. */
export async function compareStored(
  oldPath: string,
  newPath: string,
  kinds: readonly DocumentKind[] = [],
  options: CompareOptions = {},
): Promise<DocumentOfKind> {
  const [old, next] = [await readStored(oldPath, kinds), await readStored(newPath, kinds)];
  const { compare } = next.kind;
  if (!compare || compare !== old.kind.compare) {
    const advice =
      old.kind === next.kind ? 'That kind has no comparison' : 'Compare two documents of one kind';
    const found = `${oldPath} is of the kind ${old.kind.name} and ${newPath} is of the kind ${next.kind.name}`;
    throw new InputError('incomparable', `${found}. ${advice}`);
  }
  const document = compare(old.document, next.document, options);
  return { kind: kinds.find(({ name }) => name === document.kind) ?? comparisonKind, document };
}
