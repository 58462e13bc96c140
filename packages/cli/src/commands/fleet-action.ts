import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { formatCount, InputError } from '@gpu/core';
import { listFiles, refuseToOverwrite } from '@gpu/core/files';
import {
  compressNodes,
  expandNodes,
  fleetKind,
  mergeFolder,
  planSlurm,
  readFleetDocument,
  runOnSlurm,
  type MergeOptions,
  type SlurmOptions,
  type SlurmPlan,
} from '@gpu/fleet';
import { abortOnInterrupt } from '../interrupt.js';
import { timeoutMsOf, type OutputFlags } from '../options.js';
import { emit, note, printDocument, warn } from '../output.js';
import { showProgress } from '../progress.js';
import { EXIT } from '../status.js';

export interface MergeFlags extends OutputFlags {
  spec?: string;
  /** In percent. */
  tolerance?: number;
  nodes?: string;
}

export interface SlurmFlags extends MergeFlags {
  nodes: string;
  outputDir: string;
  partition?: string;
  account?: string;
  gpus?: string;
  shared?: boolean;
  jobMinutes?: number;
  sbatch?: string[];
  bin?: string;
  /** In seconds. */
  timeout?: number;
  dryRun?: boolean;
}

/** A folder's reports and its roster are inputs. An earlier merge or page that lies beside them may be replaced. */
export async function refuseToOverwriteNodes(output: string | undefined, folders: string[]): Promise<void> {
  if (output === undefined || !(await stat(output).catch(() => undefined))?.isFile()) return;
  const stored = await readFleetDocument(output).catch(() => undefined);
  if (stored?.type !== 'report' && stored?.type !== 'roster') return;
  const files = folders.flatMap((folder) =>
    listFiles(folder, { onError() {} }).map(({ name }) => join(folder, name)),
  );
  refuseToOverwrite(output, files);
}

async function standardsOf({ spec, tolerance }: MergeFlags): Promise<MergeOptions> {
  return {
    spec: spec === undefined ? undefined : await (await import('@gpu/report/spec')).readSpec(spec),
    tolerance: tolerance && tolerance / 100,
  };
}

export async function merge(folder: string, flags: MergeFlags): Promise<void> {
  const nodes = flags.nodes === undefined ? undefined : expandNodes(flags.nodes);
  await refuseToOverwriteNodes(flags.output, [folder]);
  await printDocument(fleetKind, await mergeFolder(folder, { nodes, ...(await standardsOf(flags)) }), flags);
}

export async function slurm(checkArgs: string[], flags: SlurmFlags): Promise<void> {
  const { outputDir, partition, account, gpus, jobMinutes } = flags;
  const standards = await standardsOf(flags);
  const options: SlurmOptions = {
    nodes: expandNodes(flags.nodes),
    outputDir,
    command: flags.bin ? [flags.bin] : [process.execPath, process.argv[1]!],
    checkArgs,
    nameNodes: flags.bin ? undefined : true,
    partition,
    account,
    gpus,
    exclusive: !flags.shared,
    jobMinutes,
    sbatchArgs: flags.sbatch,
  };
  const onPlan = ({ jobs, done }: SlurmPlan): void => {
    if (done.length > 0) note(`Keeping the results in ${outputDir} of ${compressNodes(done)}`);
    if (jobs.length > 0 && !flags.dryRun)
      note(`Checking ${formatCount(jobs.length, 'node')}; Ctrl-C cancels the jobs`);
  };
  if (flags.dryRun) {
    const plan = await planSlurm(options);
    onPlan(plan);
    return emit(plan.jobs.map((job) => `${job.commandLine}\n`).join(''), {});
  }

  using interrupt = abortOnInterrupt();
  try {
    const fleet = await runOnSlurm({
      ...options,
      ...standards,
      timeoutMs: timeoutMsOf(flags),
      signal: interrupt.signal,
      onPlan,
      onProgress: ({ queued, running, done, lost, heldBack }) => {
        if (heldBack) warn(`waiting for room in the queue, since ${heldBack}`);
        showProgress(`${done} done, ${running} running, ${queued} queued, ${lost} with no result`);
      },
    });
    await refuseToOverwriteNodes(flags.output, [outputDir]);
    await printDocument(fleetKind, fleet, flags);
  } catch (error) {
    if (!interrupt.signal.aborted || error instanceof InputError) throw error;
    note(`Cancelled the jobs. The results so far are in ${outputDir}; the same command does the rest.`);
    process.exitCode = EXIT.interrupted;
  }
}
