import { open } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { naturalOrder, InputError } from '@gpu/core';
import { fileError, listFiles } from '@gpu/core/files';
import { decodeText } from '@gpu/core/text';
import { exitStatus, type Report } from '@gpu/report';
import type { Roster } from './roster.js';
import { readFleetDocument } from './stored.js';

/** A file of a folder: a report, a roster, one that should have been a report, or something else. */
export interface Entry {
  /** Relative to the folder. */
  file: string;
  report?: Report;
  roster?: Roster;
  problem?: string;
}

/** Where `gpu fleet slurm` keeps the jobs' own output. */
export const LOG_FOLDER = '_logs';
/** Enough to get past a login banner. */
const SNIFFED_BYTES = 16 * 1024;
/** Files read ahead, which hides the latency of a network file system. */
const READ_AHEAD = 8;
const COMPRESSED = /\.json\.(gz|bz2|xz|zst)$/i;
/** What `writeAtomic` has not finished yet. */
const DRAFT = /\.json\.\d{5,}$/;

/** The node that a file's name suggests. */
export function fileStem(file: string): string {
  return file.replace(/\.json$/i, '');
}

/** A run that its own deadline cut short is whole all the same: each check that it did not finish is inconclusive. */
export function wasCancelled(run: Pick<Report, 'interrupted' | 'deadlineMs' | 'durationMs'>): boolean {
  return run.interrupted === true && !(run.durationMs! >= 0.9 * run.deadlineMs!);
}

/**
 * Whether a report says that the node is healthy, or what is wrong with a GPU. One that was disturbed, cancelled
 * or found no GPU says neither, so its node is worth checking again.
 */
export function isSettled(report: Report): boolean {
  return !wasCancelled(report) && report.devices.length > 0 && exitStatus(report) <= 1;
}

/** pdsh, clush and Slurm name their output for the node or the job, with no `.json`. */
async function isMeantAsReport(path: string): Promise<boolean> {
  if (/\.json$/i.test(path)) return true;
  const file = await open(path).catch((error: unknown) => Promise.reject(fileError('read', path, error)));
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(SNIFFED_BYTES));
    if (bytesRead === 0) return extname(basename(path)) === '';
    return /^\{[^]*"schemaVersion"/m.test(decodeText(buffer.subarray(0, bytesRead)));
  } catch {
    return false;
  } finally {
    await file.close();
  }
}

/** With `mustBeReport`, a file that does not even look like a report has a problem too. */
export async function readEntry(folder: string, file: string, mustBeReport = false): Promise<Entry> {
  const path = join(folder, file);
  try {
    if (COMPRESSED.test(file)) return { file, problem: `${file} is compressed; unpack it first` };
    if (!mustBeReport && !(await isMeantAsReport(path))) return { file };
    const stored = await readFleetDocument(path, { needsEvidence: false });
    if (stored.type === 'roster') return { file, roster: stored.document };
    return stored.type === 'report' ? { file, report: stored.document } : { file };
  } catch (error) {
    if (error instanceof InputError) return { file, problem: error.message.replace(path, () => file) };
    throw error;
  }
}

/** Every file in a folder and below it, by name, with only a few in memory at a time. */
export async function* readFolder(folder: string): AsyncGenerator<Entry> {
  const skip = (name: string): boolean => name.startsWith('.') || name === LOG_FOLDER || DRAFT.test(name);
  const files = listFiles(folder, { skip })
    .map(({ name }) => name)
    .sort(naturalOrder);
  if (files[0] === '') throw fileError('read', folder, new Error('not a directory'));
  const reading = files.splice(0, READ_AHEAD).map((file) => readEntry(folder, file));
  for (const file of files) {
    reading.push(readEntry(folder, file));
    yield reading.shift()!;
  }
  yield* reading;
}
