import { formatCount, formatDuration, GpuError, messageOf, type WorkerError } from '@gpu/core';
import { isHealthy, type Result } from '@gpu/report';
import type { Verdict } from './check.js';

/** A result, without the check, the device and the time that it belongs to. */
export type Conclusion = Omit<Result, 'id' | 'device' | 'durationMs'>;

const EXPECTED = 'the check runs to its end';
const KERNEL_LOG = "Run it again alone, with --only, and look for the GPU driver's messages in dmesg.";

function error(summary: string, seen: string, advice: string): Conclusion {
  return { status: 'error', summary, measurements: {}, expected: EXPECTED, seen, advice };
}

/** The advice for a measurement that other work may have disturbed. */
export const ON_AN_IDLE_GPU =
  'Run it again with no other process on this GPU; nvidia-smi or amd-smi lists those that use it.';

function unfinished(summary: string, advice: string): Verdict {
  return {
    status: 'inconclusive',
    summary,
    expected: EXPECTED,
    seen: 'it was stopped, or never started',
    advice,
  };
}

/** The verdict on a check that was stopped, or never started. */
export const INTERRUPTED: Verdict = unfinished('the run was interrupted', 'Run it again.');

/** For a check that the run's deadline stopped, or kept from starting. */
export function outOfTime(deadlineMs: number): Conclusion {
  const summary = `the deadline of ${formatDuration(deadlineMs)} left no time to finish it`;
  return conclusionOf(unfinished(summary, 'Raise --deadline, or leave out checks with --level or --skip.'));
}

/** For a check that was stopped so late that it may have hung. */
export function stoppedAfter(durationMs: number, why: Conclusion): Conclusion {
  return {
    ...why,
    seen: `it was stopped after ${formatDuration(durationMs)}`,
    advice: `${why.advice} If it should have ended by then, a shorter --timeout will report it as a hang.`,
  };
}

/** This is all that is left of a long check, and it may tell of a fault that the check had already found. */
export function withProgress(conclusion: Conclusion, lastProgress: string | undefined): Conclusion {
  if (!lastProgress) return conclusion;
  return { ...conclusion, seen: `${conclusion.seen}\nits last progress: ${lastProgress}` };
}

/** For a check that was left out because of an earlier fault, which has a result of its own. */
export function notRun(reason: string): Conclusion {
  return conclusionOf(unfinished(`not run, since ${reason}`, 'Deal with that first, and then run it again.'));
}

export function conclusionOf(verdict: Verdict): Conclusion {
  return { ...verdict, measurements: verdict.measurements ?? {} };
}

/** After any other conclusion a kernel may be running or the context lost, so the check's process is ended. */
export function leavesProcessSound({ status }: Conclusion): boolean {
  return isHealthy(status) || status === 'skip';
}

/** For a check that threw. */
export function threw(thrown: unknown): Conclusion {
  const details: Partial<GpuError> = thrown instanceof GpuError ? thrown : {};
  const { code, reason = messageOf(thrown), log, remedy = KERNEL_LOG } = details;
  const failed = error(reason.split('\n')[0]!, [reason, log].filter(Boolean).join('\n'), remedy);
  // A GPU that another process has, or that its mode closes to us, is not broken.
  if (code === 'device-unavailable') return { ...failed, status: 'inconclusive' };
  return code === 'timeout' ? { ...failed, action: 'reset' } : failed;
}

/** For a check that was stopped after it had run for too long. */
export function hung(summary: string): Conclusion {
  const advice = `A kernel or the driver may have hung. ${KERNEL_LOG} If the device is only slow, raise --timeout.`;
  return { ...error(summary, 'it was still running, so its process was ended', advice), action: 'reset' };
}

/** For a check whose process crashed. */
export function crashed({ ending, output }: NonNullable<WorkerError['crash']>): Conclusion {
  return error(`its process crashed (${ending})`, output || ending, KERNEL_LOG);
}

/** The result about the node for an error that ended a check on several devices, and does not say which is at fault. */
export function sharedBy(deviceCount: number, conclusion: Conclusion): Conclusion {
  return {
    ...conclusion,
    summary: `on ${deviceCount} GPUs at once: ${conclusion.summary}`,
    advice: `Any of them may be the cause; --device takes one alone. ${conclusion.advice}`,
  };
}

/** The result for a driver that did not start, or did not show the devices that were asked for. */
export function driverResult({ code, reason, log, remedy = 'Run it again.' }: GpuError): Result {
  return {
    id: 'node.driver',
    device: null,
    status: code === 'device-unavailable' || code === 'aborted' ? 'inconclusive' : 'error',
    summary: reason.replace(/\s*\n\s*/g, ' '),
    measurements: {},
    expected: 'a driver that starts, and shows the GPUs',
    seen: [reason, log].filter(Boolean).join('\n'),
    advice: remedy,
  };
}

/** Whether the node has as many devices as it should. */
export function deviceCountResult(expectedCount: number, visible: number): Result {
  const seen = `${formatCount(visible, 'device')} visible`;
  const common = {
    id: 'node.devices',
    device: null,
    measurements: { devices: { value: visible, kind: 'capacity' } },
  } as const;
  if (visible === expectedCount) return { ...common, status: 'pass', summary: `${seen}, as expected` };
  const lost = visible < expectedCount;
  return {
    ...common,
    status: lost ? 'fail' : 'warn',
    summary: `${seen}, not ${expectedCount}`,
    expected: formatCount(expectedCount, 'device'),
    seen,
    advice: lost
      ? 'Look for a GPU that fell off the bus (lspci, dmesg), and check the *_VISIBLE_DEVICES variables.'
      : 'Check --expect-devices, and whether the GPUs have been partitioned.',
  };
}
