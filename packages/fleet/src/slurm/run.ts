import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { compressNodes, formatDuration, InputError, requireNumber } from '@gpu/core';
import { makeFolder } from '@gpu/core/files';
import type { Fleet } from '../fleet.js';
import { LOG_FOLDER } from '../folder.js';
import { mergeFolder, type MergeOptions } from '../merge/merge.js';
import { JobTracker, type SlurmProgress } from './job-tracker.js';
import { listNodes } from './client.js';
import { planSlurm, type SlurmOptions, type SlurmPlan } from './plan.js';
import { updateRoster } from './roster-file.js';

/** What {@link runOnSlurm} takes. */
export interface SlurmRunOptions extends SlurmOptions, Omit<MergeOptions, 'nodes'> {
  /** How long to wait for busy or slow nodes before their jobs are cancelled. Default 30 minutes. */
  timeoutMs?: number;
  /** Cancels the jobs. The results so far stay in the folder. */
  signal?: AbortSignal;
  /** Called once, before any job is submitted. */
  onPlan?: (plan: SlurmPlan) => void;
  onProgress?: (progress: SlurmProgress) => void;
}

/** Polling slows down as a run goes on, since every query is work for the cluster's one controller. */
const POLL = { firstMs: 500, lastMs: 10_000, growth: 1.2 };

async function requireKnownNodes(plan: SlurmPlan, signal?: AbortSignal): Promise<void> {
  const known = await listNodes(signal);
  const asked = plan.jobs.map(({ node }) => node);
  if (plan.done.length === 0 && !asked.some((node) => known.has(node))) {
    throw new InputError(
      'unknown-nodes',
      `Slurm knows none of the nodes ${compressNodes(asked)}. See sinfo --Node`,
    );
  }
}

async function follow(
  tracker: JobTracker,
  timeoutMs: number,
  { signal, onProgress }: SlurmRunOptions,
): Promise<string> {
  const deadline = performance.now() + timeoutMs;
  for (let pause = POLL.firstMs; ; pause = Math.min(pause * POLL.growth, POLL.lastMs)) {
    // A controller that is restarting answers again soon, and our jobs go on meanwhile.
    const trouble = await tracker.step().catch((error: unknown) => {
      if (error instanceof InputError && error.code === 'slurm-failed') return ` (${error.message})`;
      throw error;
    });
    signal?.throwIfAborted();
    onProgress?.(tracker.progress);
    const leftMs = deadline - performance.now();
    if (tracker.finished || leftMs <= 0)
      return `timed out after ${formatDuration(timeoutMs)}${trouble ?? ''}`;
    await sleep(Math.min(pause, leftMs), undefined, { signal });
  }
}

/**
 * Runs `gpu check` as one Slurm job on each node that has no result in the folder yet, waits, and merges the
 * folder. A node that is down, busy or slow holds up no other, and is listed with the reason.
 */
export async function runOnSlurm(options: SlurmRunOptions): Promise<Fleet> {
  const timeoutMs = requireNumber('timeoutMs', options.timeoutMs ?? 30 * 60_000, 0);
  const plan = await planSlurm(options);
  options.onPlan?.(plan);
  const { outputDir } = plan;
  const tracker = new JobTracker(plan, options.signal);
  if (!tracker.finished) {
    await requireKnownNodes(plan, options.signal);
    makeFolder(join(outputDir, LOG_FOLDER));
    await updateRoster(outputDir, tracker.roster);
    let why = 'interrupted';
    try {
      why = await follow(tracker, timeoutMs, options);
    } finally {
      await tracker.abandon(why).finally(() => updateRoster(outputDir, tracker.roster));
    }
    if (tracker.refusal) throw tracker.refusal;
  }
  return mergeFolder(outputDir, options);
}
