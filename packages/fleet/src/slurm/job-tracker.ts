import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { attempt, InputError } from '@gpu/core';
import { readText } from '@gpu/core/files';
import { readEntry, wasCancelled } from '../folder.js';
import type { Roster } from '../roster.js';
import { cancel, isQueueFull, listJobs, listNodes, submit, type JobState, type NodeState } from './client.js';
import { logPath, type PlannedJob, type SlurmPlan } from './plan.js';

/** Slurm flags a node as not responding after one missed ping, and takes minutes more to call it down. */
const SILENCE_MS = 30_000;
/** A network file system may show a new file late. */
const SETTLE_MS = 5000;
const QUOTED_LOG_LENGTH = 300;

interface Task extends PlannedJob {
  /** When the node's file was written, if an earlier attempt left one. It stays until the job replaces it. */
  earlier?: number;
  jobId?: string;
  job?: JobState;
  /** When the node was first seen silent, and the job ended. */
  silentSince?: number;
  endedAt?: number;
  outcome?: { reason?: string; unknown?: boolean };
}

/** How far the nodes have come. */
export interface SlurmProgress {
  queued: number;
  running: number;
  /** With a result, also from an earlier run. */
  done: number;
  /** Given up on, with no result. */
  lost: number;
  /** Sbatch's complaint, while the site's limit on queued jobs holds ours back. */
  heldBack?: string;
}

/** The jobs of one run, each on its own way from the queue to a result or a reason for having none. */
export class JobTracker {
  private readonly tasks: Task[];
  private readonly refusals: InputError[] = [];
  private queueFull?: InputError;

  constructor(
    private readonly plan: SlurmPlan,
    private readonly signal?: AbortSignal,
  ) {
    this.tasks = plan.jobs.map((job) => ({ ...job, earlier: this.writtenAt(job) }));
  }

  private get open(): Task[] {
    return this.tasks.filter((task) => !task.outcome);
  }

  get finished(): boolean {
    return this.open.length === 0;
  }

  get progress(): SlurmProgress {
    const running = this.open.filter(({ job }) => job && job.state !== 'PENDING').length;
    const lost = this.tasks.filter(({ outcome }) => outcome?.reason).length;
    const done = this.plan.done.length + this.tasks.length - this.open.length - lost;
    return {
      queued: this.open.length - running,
      running,
      done,
      lost,
      ...(this.queueFull && { heldBack: this.queueFull.message }),
    };
  }

  get roster(): Roster['nodes'] {
    const asked = this.tasks.map(({ node, outcome }) => ({ name: node, ...outcome }));
    return [...this.plan.done.map((name) => ({ name })), ...asked];
  }

  /** Sbatch's complaint, if it took no job at all: then the request is at fault, not a node. */
  get refusal(): InputError | undefined {
    return this.tasks.some(({ jobId }) => jobId) || this.plan.done.length > 0
      ? undefined
      : (this.refusals[0] ?? this.queueFull);
  }

  /** Asks Slurm how things stand, and moves each node on. */
  async step(): Promise<void> {
    const [nodes, jobs] = await Promise.all([
      listNodes(this.signal),
      listJobs(this.plan.jobName, this.signal),
    ]);
    const byId = new Map(jobs.map((job) => [job.id, job]));
    const live = new Map(jobs.filter((job) => !job.ended).map((job) => [job.node, job.id]));
    this.queueFull = undefined;
    for (const task of this.open) {
      if (this.signal?.aborted) return;
      task.jobId ??= live.get(task.node);
      task.job = byId.get(task.jobId ?? '');
      if (task.jobId && (task.job?.ended ?? true)) await this.collect(task);
      else if (task.job && task.job.state !== 'PENDING') continue;
      else if (!this.dropIfUnreachable(task, nodes.get(task.node)) && !task.jobId && !this.queueFull) {
        await this.start(task);
      }
    }
    await cancel(this.tasks.flatMap(({ outcome, node }) => (outcome?.reason && live.get(node)) || []));
  }

  /** Cancels the jobs that are left, and records `why` for their nodes. */
  async abandon(why: string): Promise<void> {
    const open = this.open;
    for (const task of open) {
      const state = task.job
        ? `${task.job.state}, reason ${task.job.reason}`
        : task.jobId
          ? 'queued'
          : `not submitted${this.queueFull ? ` (${this.queueFull.message})` : ''}`;
      const done = await this.delivered(task);
      task.outcome = done ? {} : { reason: `${why} while its job was ${state}` };
    }
    await cancel(open.flatMap(({ jobId }) => jobId ?? []));
  }

  private writtenAt({ node }: PlannedJob): number | undefined {
    return attempt(() => statSync(join(this.plan.outputDir, `${node}.json`)).ctimeMs);
  }

  /** Whether a job has written a report. One that was cancelled leaves what it had, which is not the node's result. */
  private async delivered(task: Task): Promise<boolean> {
    // Opening the file comes first, since that makes a network file system renew what it knows of it.
    const { report } = await readEntry(this.plan.outputDir, `${task.node}.json`);
    return report !== undefined && !wasCancelled(report) && this.writtenAt(task) !== task.earlier;
  }

  private dropIfUnreachable(task: Task, node: NodeState | undefined): boolean {
    task.silentSince = node?.responding ? undefined : (task.silentSince ?? performance.now());
    const silent = performance.now() - (task.silentSince ?? Infinity) >= SILENCE_MS;
    if (!node) task.outcome = { reason: 'Slurm knows no such node', unknown: true };
    else if (node.unavailable || silent) task.outcome = { reason: node.text };
    return task.outcome !== undefined;
  }

  /** A limit on queued jobs may be shared with other users, so room can come even while none of ours is queued. */
  private async start(task: Task): Promise<void> {
    await rm(logPath(this.plan.outputDir, task.node), { force: true });
    try {
      task.jobId = await submit(task.sbatchArgs);
    } catch (error) {
      if (!(error instanceof InputError) || error.code !== 'slurm-failed') throw error;
      if (isQueueFull(error)) this.queueFull = error;
      else {
        this.refusals.push(error);
        task.outcome = { reason: error.message };
      }
    }
  }

  private async collect(task: Task): Promise<void> {
    const { outputDir } = this.plan;
    task.endedAt ??= performance.now();
    if (await this.delivered(task)) task.outcome = {};
    else if (performance.now() - task.endedAt >= SETTLE_MS) {
      const log = await readText(logPath(outputDir, task.node)).then(
        (text) => text.trim().replace(/\s+/g, ' '),
        () => `it left no log; can the node write to ${outputDir}?`,
      );
      const quoted = log.length > QUOTED_LOG_LENGTH ? `${log.slice(0, QUOTED_LOG_LENGTH)}…` : log;
      const ending = task.job ? `ended as ${task.job.state}` : 'ended';
      task.outcome = { reason: `job ${task.jobId} ${ending}${quoted && `: ${quoted}`}` };
    }
  }
}
