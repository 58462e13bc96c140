/** Takes the times of a run's kernels: from the injected library, or from a recorder around the program. */
import { formatCount, sumOf } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import { lostLaunches, uuidDigits, type LaunchSink, type RunState } from '@gpu/inject';
import { prepareRecorder, type Recorder } from '@gpu/profile/record';
import type { LaunchContext } from '../launch/context.js';
import { addCalls, addLaunch, keyed, totalMs, type KernelTimes, type TimedLaunch } from './times.js';

/** The kernels that ran on the held device. */
export interface RecordedKernels {
  readonly times: KernelTimes;
  /** Why their sum is not to be relied on. */
  readonly doubt?: string;
  /** The ids that each hold had, ever and the last time, where the library tells. */
  readonly unitsOfHolds?: RunState['unitsOfHolds'];
}

export type LaunchListener = (launch: TimedLaunch) => void;

const MOST_DROPPED = 0.01;

export const OTHER_PROFILER =
  "A profiler in the program, such as torch.profiler, took the kernels' records. Run the program without it.";

function doubtOf(times: KernelTimes, dropped: number): string | undefined {
  const calls = sumOf([...times.values()], (row) => row.calls);
  if (dropped > MOST_DROPPED * calls)
    return `The records of ${formatCount(dropped, 'launch', 'launches')} were lost.`;
  return calls === 0 ? 'No kernel was recorded.' : undefined;
}

/** Sums the library's records of one device. */
export class LaunchCollector {
  launches = 0;
  heldLaunches = 0;
  readonly #times: KernelTimes = new Map();

  constructor(
    private readonly device: DeviceInfo,
    private readonly onLaunch?: LaunchListener,
  ) {}

  readonly sink: LaunchSink = ({ device, ...shape }) => {
    if (device.uuid !== uuidDigits(this.device.uuid)) return () => {};
    const kernel = keyed(shape);
    return (startNs, durationNs, visit = 0) => {
      const launch = { kernel, startMs: startNs / 1e6, ms: durationNs / 1e6, visit };
      addLaunch(this.#times, launch);
      this.launches++;
      if (visit > 0) this.heldLaunches++;
      this.onLaunch?.(launch);
    };
  };

  /** The share of the kernels' time that ran beside the hold, if any kernel took time. */
  get heldShare(): number | undefined {
    const total = totalMs(this.#times);
    return total > 0 ? 1 - sumOf([...this.#times.values()], ({ aloneMs }) => aloneMs) / total : undefined;
  }

  result(state: RunState): RecordedKernels {
    const doubt = state.displaced > 0 ? OTHER_PROFILER : doubtOf(this.#times, lostLaunches(state));
    return { times: this.#times, doubt, unitsOfHolds: state.unitsOfHolds };
  }
}

/** For a run whose units are taken from outside the program. */
export async function recordFromOutside(
  { supervisor, signal }: LaunchContext,
  { privateToProcess }: DeviceInfo,
  command: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<Pick<Recorder, 'command' | 'env'> & { finish(): Promise<RecordedKernels> }> {
  const recorder = await prepareRecorder(supervisor, {
    command,
    env,
    signal,
    warmupMs: 0,
    onAmd: !privateToProcess,
  });
  const finish = async (): Promise<RecordedKernels> => {
    const { rows, dropped, whyEmpty } = await recorder.finish();
    const times: KernelTimes = new Map();
    for (const { device: _, calls, totalMs: ms, spreadMs = 0, ...launch } of rows) {
      const squaredMs = ms ** 2 / calls + spreadMs ** 2 * (calls - 1);
      addCalls(times, keyed(launch), { calls, ms, squaredMs, aloneMs: 0 });
    }
    if (rows.length === 0) return { times, doubt: whyEmpty };
    const several = rows.some(({ device }) => device !== rows[0]!.device);
    const mixed =
      'Kernels ran on several GPUs, and the records do not say which lost the units. Give --device.';
    return { times, doubt: several ? mixed : doubtOf(times, dropped) };
  };
  return { command: recorder.command, env: recorder.env, finish };
}
