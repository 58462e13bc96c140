import { setTimeout as sleep } from 'node:timers/promises';
import { GpuError } from '@gpu/hip-native';
import type { HoldRequest } from '../hold/request.js';
import { runProgram, type ProgramOptions, type ProgramResult } from '../process/program.js';
import type { Contender, Stage } from './contender.js';
import { judgeContention, type Contention } from './contention.js';

export interface Attempt extends Pick<ProgramOptions, 'output' | 'timeoutMs'> {
  readonly command: readonly string[];
  readonly request: HoldRequest;
  readonly onRunning?: () => void;
}

/** One run of a program under one hold. */
export async function attempt(
  stage: Stage,
  contender: Contender,
  { command, request, output, timeoutMs, onRunning }: Attempt,
): Promise<ProgramResult & { contention: Contention }> {
  const { supervisor, graceMs, signal } = stage;
  const engagement = await contender.engage(request);
  const { readyLine, lost, onStart } = engagement;
  const units = contender.device?.units;
  const env = {
    ...stage.env,
    ...engagement.env,
    GPU_SDK_HELD_UNITS: String(request.units),
    GPU_SDK_FREE_UNITS: units === undefined ? undefined : String(units - request.units),
  };
  let result: ProgramResult;
  let beforeMs = performance.now();
  try {
    if (readyLine && graceMs > 0) await sleep(graceMs, undefined, { signal }).catch(() => {});
    if (signal?.aborted) throw new GpuError('aborted', 'The run was interrupted.', { cause: signal.reason });
    if (lost?.aborted)
      throw new GpuError('driver-error', `The hold ended before the command began. ${lost.reason}`);
    onRunning?.();
    beforeMs = readyLine ? performance.now() - beforeMs : 0;
    // A program that has lost its hold would go on to print figures that look contended.
    result = await runProgram(supervisor, command, {
      env,
      output,
      timeoutMs,
      signals: [signal, lost],
      onStart,
    });
  } catch (error) {
    await engagement.finish();
    throw error;
  }
  const seen = await engagement.finish();
  const heldMs = readyLine && !seen.endedEarly ? result.wallMs : Math.max(0, seen.heldMs - beforeMs);
  // An injected hold makes its pause inside the program.
  const wallMs = result.wallMs - (seen.launches && seen.gpuMs > 0 ? graceMs : 0);
  return { ...result, wallMs, contention: judgeContention(request, { ...seen, heldMs }, wallMs) };
}
