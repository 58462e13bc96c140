import { formatCount, formatDuration, type Result } from '@gpu/report';
import type { Verdict } from './check.js';
import type { Outcome } from './isolate.js';

type Conclusion = Omit<Result, 'id' | 'device' | 'durationMs'>;

const expected = 'the check runs to its end';
const kernelLog = "Run it again alone, with --only, and look for the GPU driver's messages in dmesg.";

function error(summary: string, seen: string, advice: string): Conclusion {
  return { status: 'error', summary, measurements: {}, expected, seen, advice };
}

/** What to report of a check, however it ended. */
export function conclude(outcome: Outcome<Verdict>, timeoutMs: number): Conclusion {
  switch (outcome.kind) {
    case 'answer':
      return { ...outcome.value, measurements: outcome.value.measurements ?? {} };
    case 'thrown': {
      const { code, reason, log, remedy = kernelLog } = outcome.error;
      const failed = error(reason.split('\n')[0]!, [reason, log].filter(Boolean).join('\n'), remedy);
      // A GPU that another process has, or that its mode closes to us, is not broken.
      return code === 'device-unavailable' ? { ...failed, status: 'inconclusive' } : failed;
    }
    case 'crash':
      return error(`its process crashed (${outcome.cause})`, outcome.output || outcome.cause, kernelLog);
    case 'timeout':
      return error(
        `timed out after ${formatDuration(timeoutMs)}`,
        'it was still running, so its process was ended',
        `A kernel or the driver may have hung. ${kernelLog} If the device is only slow, raise --timeout.`,
      );
    case 'interrupted':
      return {
        ...error('the run was interrupted', 'it was stopped, or never started', 'Run it again.'),
        status: 'inconclusive',
      };
  }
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
