import { createHash } from 'node:crypto';
import { join, resolve } from 'node:path';
import { expandNodes, InputError, invalid, requireInteger, shellWord } from '@gpu/core';
import { isSettled, LOG_FOLDER, readEntry } from '../folder.js';

/** What to run where. */
export interface SlurmOptions {
  nodes: readonly string[];
  /** Where each node writes `NODE.json`. Every node must see it under this path. */
  outputDir: string;
  /** How the nodes start the `gpu` command. Default `['gpu']`. */
  command?: readonly string[];
  /** Passed on to `gpu check`. */
  checkArgs?: readonly string[];
  /**
   * Whether each job is given `--node-name`, so that its report has Slurm's name for the node. Release 0.1.0 lacks
   * that flag, so the default is true only if `checkArgs` has `--spec`, which it lacks too.
   */
  nameNodes?: boolean;
  partition?: string;
  account?: string;
  /** The GPUs to ask for on each node, such as `8` or `h100:8`. An exclusive job gets all without asking. */
  gpus?: string;
  /** Whether a job has its node to itself, so that nothing disturbs it. Default true. */
  exclusive?: boolean;
  /** The time limit of each job. Default 10. */
  jobMinutes?: number;
  /** More arguments for sbatch, such as `--reservation=acceptance`. */
  sbatchArgs?: readonly string[];
}

/** The job for one node. */
export interface PlannedJob {
  node: string;
  sbatchArgs: string[];
  /** The same as a line for a shell. */
  commandLine: string;
}

/** What {@link planSlurm} would do. */
export interface SlurmPlan {
  /** Absolute. */
  outputDir: string;
  /** The same for every run into one folder, by which a run finds the jobs of one that was killed. */
  jobName: string;
  jobs: PlannedJob[];
  /** The nodes that have a result already. One that was inconclusive, or found no GPU, does not count. */
  done: string[];
}

function shellLine(words: readonly string[]): string {
  return words.map(shellWord).join(' ');
}

export function logPath(outputDir: string, node: string): string {
  return join(outputDir, LOG_FOLDER, `${node}.log`);
}

/** A name becomes a file's name and an argument. One that is a host list of itself alone is safe as both. */
function requireNodeName(name: string): string {
  if (expandNodes(name)[0] === name) return name;
  throw invalid('nodes', 'names of single nodes, such as expandNodes gives', name);
}

async function hasResult(outputDir: string, node: string): Promise<boolean> {
  const { report } = await readEntry(outputDir, `${node}.json`);
  return report !== undefined && isSettled(report);
}

function requestArgs(options: SlurmOptions): string[] {
  const { partition, account, gpus, exclusive = true, jobMinutes = 10, sbatchArgs = [] } = options;
  if (gpus !== undefined && !/^([\w.-]+:)?[1-9]\d*$/.test(gpus)) {
    throw invalid('gpus', 'a count such as 8, or a type and a count such as h100:8', gpus);
  }
  return [
    `--time=${requireInteger('jobMinutes', jobMinutes, 1)}`,
    exclusive && '--exclusive',
    partition && `--partition=${partition}`,
    account && `--account=${account}`,
    gpus && `--gres=gpu:${gpus}`,
    ...sbatchArgs,
  ].filter((arg): arg is string => Boolean(arg));
}

/** Works out one job for each node that has no result yet. It changes nothing, and needs no Slurm. */
export async function planSlurm(options: SlurmOptions): Promise<SlurmPlan> {
  const { command = ['gpu'], checkArgs = [] } = options;
  const outputDir = resolve(options.outputDir);
  // In the name of a job's log, Slurm drops a backslash and has no way to write one.
  if (outputDir.includes('\\')) throw invalid('outputDir', 'a path without a backslash', outputDir);
  const reserved = checkArgs.find((arg) => /^(--(format|output)(=|$)|-[fo])/.test(arg));
  if (reserved) {
    throw new InputError(
      'invalid-argument',
      `${reserved} cannot be passed to gpu check: each node writes JSON to the output folder`,
    );
  }
  if (checkArgs.some((arg) => /^--node-name(=|$)/.test(arg))) {
    throw new InputError(
      'invalid-argument',
      '--node-name cannot be passed to gpu check: every node would have that name',
    );
  }
  const { nameNodes = checkArgs.some((arg) => /^--spec(=|$)/.test(arg)) } = options;
  const request = requestArgs(options);
  const jobName = `gpu-check-${createHash('sha256').update(outputDir).digest('hex').slice(0, 8)}`;
  const plan: SlurmPlan = { outputDir, jobName, jobs: [], done: [] };
  for (const node of new Set(options.nodes.map(requireNodeName))) {
    if (await hasResult(outputDir, node)) {
      plan.done.push(node);
      continue;
    }
    const check = [
      ...command,
      'check',
      ...checkArgs,
      ...(nameNodes ? ['--node-name', node] : []),
      '--format',
      'json',
      '--output',
      join(outputDir, `${node}.json`),
    ];
    const sbatchArgs = [
      ...request,
      '--parsable',
      '--no-requeue',
      `--job-name=${jobName}`,
      '--nodes=1',
      `--nodelist=${node}`,
      `--output=${logPath(outputDir, node).replaceAll('%', '%%')}`,
      `--wrap=exec ${shellLine(check)}`,
    ];
    plan.jobs.push({ node, sbatchArgs, commandLine: shellLine(['sbatch', ...sbatchArgs]) });
  }
  return plan;
}
