import { stat } from 'node:fs/promises';
import { compareReports, compareSweeps, InputError, type CompareOptions, type Comparison } from '@gpu/report';
import { readFleetDocument } from '../stored.js';
import { compareFolders } from './folders.js';

async function load(
  path: string,
): Promise<Awaited<ReturnType<typeof readFleetDocument>> | { type: 'folder' }> {
  const stats = await stat(path).catch(() => undefined);
  return stats?.isDirectory() ? { type: 'folder' } : readFleetDocument(path);
}

/**
 * Compares two saved checks, two saved sweeps, or two folders of checks. Folders are compared node by node: a
 * change that many nodes share is listed once, and a node that no longer has a result is a regression.
 */
export async function compareSaved(
  oldPath: string,
  newPath: string,
  options?: CompareOptions,
): Promise<Comparison> {
  const [old, next] = [await load(oldPath), await load(newPath)];
  if (old.type === 'folder' && next.type === 'folder') return compareFolders(oldPath, newPath, options);
  if (old.type === 'report' && next.type === 'report')
    return compareReports(old.document, next.document, options);
  if (old.type === 'sweep' && next.type === 'sweep')
    return compareSweeps(old.document, next.document, options);
  throw new InputError(
    'incomparable',
    `${oldPath} is a ${old.type} and ${newPath} is a ${next.type}. Compare two reports, two sweeps, or two folders of reports`,
  );
}
