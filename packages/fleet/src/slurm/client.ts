import { InputError } from '@gpu/core';
import { runCommand } from '@gpu/core/command';

const COMMAND_TIMEOUT_MS = 60_000;
/** A user's defaults for these would hide our jobs and nodes from us, make sbatch wait, or prompt. */
const INTERFERING = /^(SQUEUE_|SINFO_|SCANCEL_|SBATCH_(WAIT|ARRAY_INX)$)/;

/** Runs one of Slurm's commands and returns its lines. */
async function slurm(command: string, args: string[], signal?: AbortSignal): Promise<string[]> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INTERFERING.test(name)));
  // In a process group of its own, Ctrl-C cannot end sbatch between submitting a job and naming it.
  const options = { env, signal, detached: true, timeoutMs: COMMAND_TIMEOUT_MS };
  const { exit, stdout, stderr } = await runCommand(command, args, options).catch(
    (cause: NodeJS.ErrnoException) => {
      const missing = `${command} is not on PATH. Run this where Slurm's commands are, or gather reports another way and use gpu fleet merge`;
      throw cause.code === 'ENOENT' ? new InputError('slurm-missing', missing, { cause }) : cause;
    },
  );
  if (exit === 0) return stdout.split('\n').filter(Boolean);
  const said = stderr.replaceAll(`${command}: error: `, '').trim().replaceAll('\n', '; ');
  throw new InputError('slurm-failed', `${command} failed: ${said || 'it gave no answer in time'}`, {
    cause: { stderr },
  });
}

/**
 * Whether sbatch refused a job because the user, the account or the QOS has as many queued as the site allows.
 * Only its words say so, such as `QOSMaxSubmitJobPerUserLimit` or `AssocGrpSubmitJobsLimit`.
 */
export function isQueueFull({ cause }: InputError): boolean {
  return /(Max|Grp)Submit/i.test((cause as { stderr: string } | undefined)?.stderr ?? '');
}

/** A node as `sinfo` sees it. */
export interface NodeState {
  /** Down, drained or the like: no job will start until an administrator acts. */
  unavailable: boolean;
  responding: boolean;
  text: string;
}

export async function listNodes(signal?: AbortSignal): Promise<Map<string, NodeState>> {
  const lines = await slurm('sinfo', ['--all', '--Node', '--noheader', '--format=%N|%T|%E'], signal);
  return new Map(
    lines.map((line) => {
      const [name = '', state = '', ...words] = line.split('|');
      const reason = words.join('|');
      const responding = !state.includes('*');
      const why = reason && reason !== 'none' ? reason : responding ? '' : 'not responding';
      const text = `the node is ${state.replace(/\W+$/, '')}${why && ` (${why})`}`;
      return [name, { unavailable: /^(down|drain|fail|inval|future)/i.test(state), responding, text }];
    }),
  );
}

/** A job as `squeue` sees it. Slurm forgets one some minutes after its end. */
export interface JobState {
  id: string;
  node: string;
  state: string;
  reason: string;
  ended: boolean;
}

const ENDED =
  /^(BOOT_FAIL|CANCELLED|COMPLETED|COMPLETING|DEADLINE|FAILED|NODE_FAIL|OUT_OF_MEMORY|PREEMPTED|TIMEOUT)/;

/** This user's jobs of one name. */
export async function listJobs(name: string, signal?: AbortSignal): Promise<JobState[]> {
  const selection = ['--all', '--states=all', `--user=${process.getuid!()}`, `--name=${name}`];
  const lines = await slurm('squeue', [...selection, '--noheader', '--format=%i|%n|%T|%r'], signal);
  return lines.map((line) => {
    const [id = '', node = '', state = '', reason = ''] = line.split('|');
    return { id, node, state, reason, ended: ENDED.test(state) };
  });
}

/** Returns the job's id. */
export async function submit(args: string[]): Promise<string> {
  const lines = await slurm('sbatch', args);
  // A site's wrapper may print lines of its own, and a federation adds `;cluster`.
  const id = lines.map((line) => /^(\d+)(;|$)/.exec(line)?.[1]).findLast(Boolean);
  if (!id) throw new InputError('slurm-failed', `sbatch named no job: ${lines.join('; ')}`);
  return id;
}

export async function cancel(ids: string[]): Promise<void> {
  if (ids.length > 0) await slurm('scancel', ['--quiet', ...ids]);
}
