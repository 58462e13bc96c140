import { statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { InputError } from '@gpu/core';
import { memorySource, type ByteSource } from '@gpu/core/binary';
import { listFiles, readBytes } from '@gpu/core/files';
import { type Findings, mergeFindings, noFindings, recordProblem } from '../findings.js';
import type { ReadOptions } from '../kernel-info.js';
import { MAX_UNSEEKABLE_BYTES } from '../limits.js';
import { whyNoKernels } from '../no-kernels.js';
import { readSource, type Survey, survey, surveyBinary } from '../survey.js';
import { makeBatches } from './batch.js';
import { accessing, withFile } from './file-source.js';
import { addTritonLaunch } from './triton.js';
import { readBatches } from './worker-pool.js';

const LOG_EXTENSION = /\.(log|txt|out|err)$/i;
const SKIPPED_FOLDERS = ['.git', '.hg', '.svn'];

/** Completes the findings of each file. One pool reads them all, so many small files share its threads too. */
async function readSurveyed(surveys: Map<string, Survey>, options: ReadOptions): Promise<void> {
  const batches = [...surveys].flatMap(([file, { images }]) => makeBatches(file, images));
  const results = await readBatches(batches);
  results.forEach((findings, index) => {
    const whole = surveys.get(batches[index]?.file ?? '');
    if (whole) mergeFindings(whole.findings, findings);
  });
  for (const [file, { findings }] of surveys) {
    options.onFile?.(file);
    await addTritonLaunch(file, findings.kernels, options).catch((error: unknown) =>
      recordProblem(findings, error),
    );
  }
}

async function readFiles(
  folder: string,
  files: string[],
  surveyFile: (source: ByteSource, options: ReadOptions, file: string) => Survey | undefined,
  options: ReadOptions,
): Promise<Findings> {
  const surveys = new Map<string, Survey>();
  for (const file of files) {
    try {
      const surveyed = await withFile(file, (source) => surveyFile(source, options, file));
      if (surveyed) surveys.set(file, surveyed);
    } catch (error) {
      // A folder may hold anything, so only a file that looks like GPU code and cannot be read is reported.
      if (error instanceof InputError && error.code === 'foreign-file') continue;
      const findings = noFindings();
      recordProblem(findings, error);
      surveys.set(file, { findings, images: [] });
    }
  }
  await readSurveyed(surveys, options);
  const all = noFindings();
  for (const [file, { findings }] of surveys) {
    // A `.ptx` file is only a step of a build. Any other file with nothing but PTX has kernels that we cannot list.
    if (findings.kernels.length === 0 && !findings.filtered && !file.endsWith('.ptx')) {
      const why = whyNoKernels(findings);
      if (why.code === 'ptx-only') findings.problems.push(why);
    }
    const name = relative(folder, file);
    const problems = findings.problems.map(({ code, message }) => ({ code, message: `${name}: ${message}` }));
    mergeFindings(all, { ...findings, problems });
  }
  return all;
}

/** Lists each file once, so that `libx.so`, `libx.so.1` and `libx.so.1.2` are one library. */
function distinctFiles(folder: string, findings: Findings): string[] {
  const listed = listFiles(folder, {
    skip: (name) => SKIPPED_FOLDERS.includes(name),
    onError: (error) => recordProblem(findings, error),
  });
  const paths = new Map<string, string>();
  // A link that leads nowhere has no identity. Such links are common in a build tree, and hide nothing.
  for (const { name, identity } of listed)
    if (identity && !paths.has(identity)) paths.set(identity, join(folder, name));
  return [...paths.values()];
}

async function readFolder(folder: string, options: ReadOptions): Promise<Findings> {
  const findings = noFindings();
  const files = distinctFiles(folder, findings);
  mergeFindings(findings, await readFiles(folder, files, surveyBinary, options));
  // Logs beside binaries would list the same kernels again, and say less about them.
  if (findings.kernels.length === 0 && !findings.filtered) {
    const logs = files.filter((file) => LOG_EXTENSION.test(file));
    mergeFindings(findings, await readFiles(folder, logs, survey, options));
  }
  return findings;
}

/** A pipe cannot be read by ranges, so it is read whole. */
async function readPipe(path: string, options: ReadOptions): Promise<Findings> {
  const bytes = await readBytes(path, { maxBytes: MAX_UNSEEKABLE_BYTES }).catch((error: InputError) => {
    // The readers have one code for all their limits on size.
    throw error.code === 'file-too-large' ? new InputError('input-too-large', error.message) : error;
  });
  return readSource(memorySource(bytes), options, path);
}

/** Reads a file, a folder or a pipe. */
export async function readPath(path: string, options: ReadOptions): Promise<Findings> {
  const stats = accessing(path, () => statSync(path));
  if (stats.isDirectory()) return readFolder(path, options);
  if (!stats.isFile()) return readPipe(path, options);
  const surveyed = await withFile(path, (source) => survey(source, options, path));
  await readSurveyed(new Map([[path, surveyed]]), options);
  return surveyed.findings;
}
