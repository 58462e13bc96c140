import type { StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { InputError, invalid, within } from '@gpu/core';
import type { ProcessSet } from './process-set.js';
import type { Supervisor } from './supervisor.js';

/** What {@link runProgram} takes. */
export interface ProgramOptions {
  readonly env: NodeJS.ProcessEnv;
  /** `stderr` sends its stdout there too. `capture` also gives it no input. */
  readonly output: 'inherit' | 'stderr' | 'capture';
  readonly timeoutMs?: number;
  /** Any of these ends it. */
  readonly signals: readonly (AbortSignal | undefined)[];
  /** How long it may take to end when it is asked to, before it is killed. The default is 3 seconds. */
  readonly graceMs?: number;
  readonly onStart?: (processes: ProcessSet) => void;
  /** Gets all that is captured, as it comes. */
  readonly onOutput?: (stream: 'stdout' | 'stderr', text: string) => void;
}

/** How a program ended. */
export interface ProgramResult {
  /** As a shell gives it: 128 plus the number of a signal that ended it. */
  readonly status: number;
  /** The signal that ended it, if one did. */
  readonly signal?: NodeJS.Signals;
  readonly wallMs: number;
  readonly timedOut: boolean;
  /** The end of each, where they were captured. */
  readonly stdout: string;
  readonly stderr: string;
}

const STDIO: Record<ProgramOptions['output'], StdioOptions> = {
  inherit: 'inherit',
  stderr: ['inherit', 2, 'inherit'],
  capture: ['ignore', 'pipe', 'pipe'],
};
const GRACE_MS = 3000;
const KEPT_CHARACTERS = 2 ** 24;

/** The command, if it is a program and its arguments. */
export function checkedCommand(command: readonly string[]): readonly string[] {
  const isWord = (word: unknown): boolean => typeof word === 'string' && !word.includes('\0');
  if (Array.isArray(command) && command[0] && command.every(isWord)) return command;
  throw invalid('command', 'a program and its arguments, as an array of strings', command);
}

/** The error for a program that {@link Supervisor.start} could not start. `what` is its role, such as `command`. */
export function cannotStart(what: string, file: string, error: unknown): InputError {
  const { code, message } = error as NodeJS.ErrnoException;
  const cause =
    code === 'ENOENT' ? 'not found' : code === 'EACCES' ? 'not executable' : `not started (${message})`;
  return new InputError('cannot-start', `${what} ${cause}: ${file}`);
}

/** Runs a program to its end, and then ends whatever it left running. */
export async function runProgram(
  supervisor: Supervisor,
  command: readonly string[],
  { env, output, timeoutMs, signals, graceMs = GRACE_MS, onStart, onOutput }: ProgramOptions,
): Promise<ProgramResult> {
  const start = performance.now();
  const { child, processes, exit } = await supervisor
    .start(command, { env, stdio: STDIO[output] })
    .catch((error: unknown) => Promise.reject(cannotStart('command', command[0]!, error)));
  const closed = once(child, 'close');
  const captured = ['', ''];
  for (const [index, stream] of [child.stdout, child.stderr].entries()) {
    stream?.setEncoding('utf8').on('data', (text: string) => {
      onOutput?.(index === 0 ? 'stdout' : 'stderr', text);
      captured[index] += text;
      if (captured[index]!.length > 2 * KEPT_CHARACTERS)
        captured[index] = captured[index]!.slice(-KEPT_CHARACTERS);
    });
  }
  onStart?.(processes);

  const cutShort = (await within(exit, timeoutMs, ...signals)) === undefined;
  const timedOut = cutShort && !signals.some((signal) => signal?.aborted);
  const ending = cutShort ? processes.end(graceMs) : undefined;
  const how = await exit;
  const wallMs = performance.now() - start;
  await (ending ?? processes.end(graceMs));
  // A descendant that escaped may keep the pipes open.
  const pipeDeadline = setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), GRACE_MS);
  await closed;
  clearTimeout(pipeDeadline);
  const ended =
    typeof how === 'number' ? { status: how } : { status: 128 + constants.signals[how], signal: how };
  return { ...ended, wallMs, timedOut, stdout: captured[0]!, stderr: captured[1]! };
}
