import { formatCount, formatDuration, GpuError, messageOf, type WorkerError } from '@gpu/core';
import type { Result } from '@gpu/report';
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

/** The verdict on a check that was stopped, or never started. */
export const INTERRUPTED: Verdict = {
  status: 'inconclusive',
  summary: 'the run was interrupted',
  expected: EXPECTED,
  seen: 'it was stopped, or never started',
  advice: 'Run it again.',
};

export function conclusionOf(verdict: Verdict): Conclusion {
  return { ...verdict, measurements: verdict.measurements ?? {} };
}

/** For a check that threw. */
export function threw(thrown: unknown): Conclusion {
  const details: Partial<GpuError> = thrown instanceof GpuError ? thrown : {};
  const { code, reason = messageOf(thrown), log, remedy = KERNEL_LOG } = details;
  const failed = error(reason.split('\n')[0]!, [reason, log].filter(Boolean).join('\n'), remedy);
  // A GPU that another process has, or that its mode closes to us, is not broken.
  return code === 'device-unavailable' ? { ...failed, status: 'inconclusive' } : failed;
}

/** For a check whose process gave no answer. */
export function unanswered({ code, crash }: WorkerError, timeoutMs: number): Conclusion {
  if (crash) return error(`its process crashed (${crash.ending})`, crash.output || crash.ending, KERNEL_LOG);
  if (code === 'aborted') return conclusionOf(INTERRUPTED);
  return error(
    `timed out after ${formatDuration(timeoutMs)}`,
    'it was still running, so its process was ended',
    `A kernel or the driver may have hung. ${KERNEL_LOG} If the device is only slow, raise --timeout.`,
  );
}

/** An error that ended a check on several devices does not say which of them is at fault. */
export function sharedBy(deviceCount: number, conclusion: Conclusion): Conclusion {
  if (deviceCount === 1 || conclusion.status !== 'error') return conclusion;
  return {
    ...conclusion,
    summary: `on ${deviceCount} GPUs at once: ${conclusion.summary}`,
    advice: `Any of them may be the cause; --device takes one alone. ${conclusion.advice}`,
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
