import { InputError } from '@gpu/report';
import type { ByteSource } from '../byte-source.js';
import { type Findings, mergeFindings, noFindings, recordProblem } from '../findings.js';
import type { ReadOptions } from '../kernel-info.js';
import { whyNoKernels } from '../no-kernels.js';
import { readSource, type Survey, survey, surveyBinary } from '../survey.js';
import { makeBatches } from './batch.js';
import { accessing, readPipe, withFile } from './file-source.js';
import { listFiles } from './folder.js';
import { nodeModule } from './node-modules.js';
import { addTritonLaunch } from './triton.js';
import { readBatches } from './worker-pool.js';

const LOG_EXTENSION = /\.(log|txt|out|err)$/i;

/** Completes the findings of each file. One pool reads them all, so many small files share its threads too. */
async function readSurveyed(surveys: Map<string, Survey>): Promise<void> {
  const batches = [...surveys].flatMap(([file, { images }]) => makeBatches(file, images));
  const results = await readBatches(batches);
  results.forEach((findings, index) => {
    const whole = surveys.get(batches[index]?.file ?? '');
    if (whole) mergeFindings(whole.findings, findings);
  });
  for (const [file, { findings }] of surveys) {
    await addTritonLaunch(file, findings.kernels).catch((error: unknown) => recordProblem(findings, error));
  }
}

async function readFiles(
  folder: string,
  files: string[],
  surveyFile: (source: ByteSource, file: string) => Survey | undefined,
): Promise<Findings> {
  const paths = await nodeModule('path');
  const surveys = new Map<string, Survey>();
  for (const file of files) {
    try {
      const surveyed = await withFile(file, (source) => surveyFile(source, file));
      if (surveyed) surveys.set(file, surveyed);
    } catch (error) {
      // A folder may hold anything. Only what looks like ours, and cannot be read, is worth a word.
      if (error instanceof InputError && error.code === 'foreign-file') continue;
      const findings = noFindings();
      recordProblem(findings, error);
      surveys.set(file, { findings, images: [] });
    }
  }
  await readSurveyed(surveys);
  const all = noFindings();
  for (const [file, { findings }] of surveys) {
    // A `.ptx` file is a step of a build, but a binary with nothing else has kernels that would go unmentioned.
    if (findings.kernels.length === 0 && !findings.filtered && !file.endsWith('.ptx')) {
      const why = whyNoKernels(findings);
      if (why.code === 'ptx-only') findings.problems.push(why);
    }
    const name = paths.relative(folder, file);
    const problems = findings.problems.map(({ code, message }) => ({ code, message: `${name}: ${message}` }));
    mergeFindings(all, { ...findings, problems });
  }
  return all;
}

async function readFolder(folder: string, options: ReadOptions): Promise<Findings> {
  const findings = noFindings();
  const files = await listFiles(folder, (error, name) => recordProblem(findings, error, name));
  mergeFindings(findings, await readFiles(folder, files, (source) => surveyBinary(source, options)));
  // Logs beside binaries would list the same kernels again, and say less about them.
  if (findings.kernels.length === 0 && !findings.filtered) {
    const logs = files.filter((file) => LOG_EXTENSION.test(file));
    mergeFindings(findings, await readFiles(folder, logs, (source, file) => survey(source, options, file)));
  }
  return findings;
}

/** Reads a file, a folder or a pipe. */
export async function readPath(path: string, options: ReadOptions): Promise<Findings> {
  const fs = await nodeModule('fs');
  const stats = accessing(() => fs.statSync(path));
  if (stats.isDirectory()) return readFolder(path, options);
  if (!stats.isFile()) return readSource(await readPipe(path), options, path);
  const surveyed = await withFile(path, (source) => survey(source, options, path));
  await readSurveyed(new Map([[path, surveyed]]));
  return surveyed.findings;
}
