import {
  compressNodes,
  expandNodes,
  fleetExitStatus,
  mergeFolder,
  planSlurm,
  renderFleet,
  runOnSlurm,
  type Fleet,
  type SlurmOptions,
} from '@gpu/fleet';
import { formatCount } from '@gpu/report';
import { abortOnInterrupt } from '../interrupt.js';
import { timeoutMsOf } from '../options.js';
import { emit, note, textOptions } from '../output.js';
import { Progress } from '../progress.js';
import { Status } from '../status.js';
import type { MergeFlags, SlurmFlags } from './fleet.js';

async function finish(fleet: Fleet, flags: MergeFlags): Promise<void> {
  await emit(renderFleet(fleet, flags.format, textOptions(flags)), flags);
  process.exitCode = fleetExitStatus(fleet);
}

export async function merge(folder: string, flags: MergeFlags): Promise<void> {
  const nodes = flags.nodes === undefined ? undefined : expandNodes(flags.nodes);
  await finish(await mergeFolder(folder, { nodes }), flags);
}

export async function slurm(checkArgs: string[], flags: SlurmFlags): Promise<void> {
  const { outputDir, partition, account, gpus, jobMinutes } = flags;
  const options: SlurmOptions = {
    nodes: expandNodes(flags.nodes),
    outputDir,
    command: flags.bin ? [flags.bin] : [process.execPath, process.argv[1]!],
    checkArgs,
    partition,
    account,
    gpus,
    exclusive: !flags.shared,
    jobMinutes,
    sbatchArgs: flags.sbatch,
  };
  const { jobs, done } = await planSlurm(options);
  if (done.length > 0) note(`Keeping the results in ${outputDir} of ${compressNodes(done)}`);
  if (flags.dryRun) return emit(jobs.map((job) => `${job.commandLine}\n`).join(''), {});
  if (jobs.length > 0) note(`Checking ${formatCount(jobs.length, 'node')}; Ctrl-C cancels the jobs`);

  using interrupt = abortOnInterrupt();
  using progress = new Progress();
  try {
    const fleet = await runOnSlurm({
      ...options,
      timeoutMs: timeoutMsOf(flags),
      signal: interrupt.signal,
      onProgress: ({ queued, running, done, lost }) =>
        progress.show(`${done} done, ${running} running, ${queued} queued, ${lost} with no result`),
    }).finally(() => progress.clear());
    await finish(fleet, flags);
  } catch (error) {
    if ((error as Error).name !== 'AbortError') throw error;
    note(`Cancelled the jobs. The results so far are in ${outputDir}; the same command does the rest.`);
    process.exitCode = Status.interrupted;
  }
}
