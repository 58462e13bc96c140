import { stat } from 'node:fs/promises';
import { InputError } from '@gpu/core';
import type { CompareOptions, Comparison } from '@gpu/report';
import { compareStored } from '@gpu/report/files';
import { kinds } from '../kinds.js';
import { readFleetDocument } from '../stored.js';
import { compareFolders } from './folders.js';

/**
 * Compares two saved checks, two saved sweeps, or two folders of checks. Folders are compared node by node: a
 * change that many nodes share is listed once, and a node that no longer has a result is a regression.
 */
export async function compareSaved(
  oldPath: string,
  newPath: string,
  options?: CompareOptions,
): Promise<Comparison> {
  const [old, next] = await Promise.all([oldPath, newPath].map((path) => stat(path).catch(() => undefined)));
  if (old?.isDirectory() && next?.isDirectory()) return compareFolders(oldPath, newPath, options);
  if (old && next && old.isDirectory() !== next.isDirectory()) {
    throw new InputError(
      'incomparable',
      `only one of ${oldPath} and ${newPath} is a folder. Compare two files, or two folders of reports`,
    );
  }
  // Of a folder and a path that does not exist, the path is what is wrong.
  if (old?.isDirectory()) await readFleetDocument(newPath);
  return (await compareStored(oldPath, newPath, kinds, options)).document as Comparison;
}
