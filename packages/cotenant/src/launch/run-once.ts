import { setTimeout as sleep } from 'node:timers/promises';
import { GpuError } from '@gpu/hip-native';
import { runProgram, type ProgramOptions, type ProgramResult } from '@gpu/inject';
import type { HoldRequest } from '../hold/request.js';
import { GREEN_LIMITS } from '../hold/warnings.js';
import { recordFromOutside, type RecordedKernels } from '../kernels/record.js';
import type { LaunchContext } from './context.js';
import type { ChosenMethod, RecordRequest, RunHold } from './method.js';
import { judgeContention, type Contention } from './contention.js';
import { usableUnits } from './usable-units.js';

export interface RunOnceOptions extends Pick<ProgramOptions, 'output' | 'timeoutMs' | 'onOutput'> {
  readonly command: readonly string[];
  readonly request: HoldRequest;
  readonly record?: RecordRequest;
  /** Ends the program. */
  readonly stop?: AbortSignal;
  readonly onRunning?: (hold: RunHold) => void;
  /** Called when the program has ended, while the hold can still be asked. */
  readonly onExit?: () => void;
}

export interface RunOnceResult extends ProgramResult {
  readonly contention: Contention;
  readonly kernels?: RecordedKernels;
}

/** What the program is told. Where the model cannot say which of the free units are usable, all are taken to be. */
function unitVariables(
  { clusterSize }: LaunchContext,
  { device, groups, rounded }: ChosenMethod,
  request: HoldRequest,
  { expectedUnits = [] }: RunHold,
): NodeJS.ProcessEnv {
  const lost = rounded?.get(request) ?? request.units;
  const free = device && device.units - lost;
  const isModelled = device && groups && request.maxOccupancy === 1;
  const usable = isModelled ? usableUnits(device, groups, expectedUnits, clusterSize) : free;
  return {
    GPU_SDK_HELD_UNITS: String(lost),
    GPU_SDK_FREE_UNITS: free?.toString(),
    GPU_SDK_USABLE_UNITS: usable?.toString(),
  };
}

/** One run of a program under one hold. */
export async function runOnce(
  context: LaunchContext,
  method: ChosenMethod,
  { command, request, record, stop, onRunning, onExit, ...options }: RunOnceOptions,
): Promise<RunOnceResult> {
  const { supervisor, graceMs, signal } = context;
  const hold = await method.begin(request, record);
  const { readyLine, lost, onStart } = hold;
  let result: ProgramResult;
  let recorder: Awaited<ReturnType<typeof recordFromOutside>> | undefined;
  let beforeMs = performance.now();
  try {
    const env = { ...context.env, ...hold.env, ...unitVariables(context, method, request, hold) };
    if (record && !hold.recorded) recorder = await recordFromOutside(context, method.device!, command, env);
    if (readyLine && graceMs > 0) await sleep(graceMs, undefined, { signal }).catch(() => {});
    if (signal?.aborted) throw new GpuError('aborted', 'The run was interrupted.', { cause: signal.reason });
    if (lost?.aborted)
      throw new GpuError('driver-error', `The hold ended before the command began. ${lost.reason}`);
    onRunning?.(hold);
    beforeMs = readyLine ? performance.now() - beforeMs : 0;
    // A program that has lost its hold would go on to print figures that look contended.
    result = await runProgram(supervisor, recorder?.command ?? command, {
      ...options,
      env: recorder?.env ?? env,
      signals: [signal, lost, stop],
      onStart,
    }).finally(onExit);
  } catch (error) {
    await hold.finish();
    throw error;
  }
  const seen = await hold.finish();
  const kernels = hold.recorded?.() ?? (await recorder?.finish());
  const heldMs = readyLine && !seen.endedEarly ? result.wallMs : Math.max(0, seen.heldMs - beforeMs);
  // A recorded kernel shows that the GPU was used, where the run was too short for other signs.
  const gpuMs = seen.gpuMs || (kernels?.times.size ? result.wallMs : 0);
  // An injected hold makes its pause inside the program.
  const paused = seen.method === 'injected' && seen.gpuMs > 0 && !method.device?.privateToProcess;
  const wallMs = result.wallMs - (paused ? graceMs : 0);
  const failedInGreen = seen.method === 'partition' && seen.launches && result.status !== 0 && !result.signal;
  const warnings = [
    ...context.standingWarnings,
    ...(seen.warnings ?? []),
    ...(failedInGreen ? [GREEN_LIMITS] : []),
  ];
  const contention = judgeContention(
    request,
    { ...seen, heldMs, gpuMs, warnings },
    wallMs,
    method.device?.modes,
  );
  contention.warnings?.forEach(context.warnings.add);
  return { ...result, wallMs, contention, kernels };
}
