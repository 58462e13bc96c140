/** Takes the times of a run's kernels: from the injected library, or from a recorder around the program. */
import { formatCount, sumOf } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import { uuidDigits, type LaunchSink, type RunState } from '@gpu/inject';
import { prepareRecorder, type Recorder } from '@gpu/profile/record';
import type { LaunchContext } from '../launch/context.js';
import { addCalls, keyed, totalMs, type KernelTimes, type KeyedLaunch } from './times.js';

/** The kernels that ran on the held device. */
export interface RecordedKernels {
  readonly times: KernelTimes;
  /** Why their sum is not to be relied on. */
  readonly doubt?: string;
  /** The ids that each hold had, ever and the last time, where the library tells. */
  readonly unitsOfHolds?: RunState['unitsOfHolds'];
}

/** One launch. `visit` is 0 unless it ran beside one hold from start to end. */
export interface TimedLaunch {
  readonly kernel: KeyedLaunch;
  readonly startMs: number;
  readonly ms: number;
  readonly visit: number;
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
  #heldMs = 0;

  constructor(
    private readonly device: DeviceInfo,
    private readonly onLaunch?: LaunchListener,
  ) {}

  readonly sink: LaunchSink = ({ device, ...shape }) => {
    if (device.uuid !== uuidDigits(this.device.uuid)) return () => {};
    const kernel = keyed(shape);
    return (startNs, durationNs, visit = 0) => {
      const ms = durationNs / 1e6;
      addCalls(this.#times, kernel, 1, ms);
      this.launches++;
      if (visit > 0) this.heldLaunches++;
      if (visit > 0) this.#heldMs += ms;
      this.onLaunch?.({ kernel, startMs: startNs / 1e6, ms, visit });
    };
  };

  /** The share of the kernels' time that ran beside the hold, if any kernel took time. */
  get heldShare(): number | undefined {
    const total = totalMs(this.#times);
    return total > 0 ? Math.min(1, this.#heldMs / total) : undefined;
  }

  result({ dropped, launchCalls, callsAnswered, displaced, unitsOfHolds }: RunState): RecordedKernels {
    const lost = dropped + Math.max(0, launchCalls - callsAnswered);
    const doubt = displaced > 0 ? OTHER_PROFILER : doubtOf(this.#times, lost);
    return { times: this.#times, doubt, unitsOfHolds };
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
    for (const { device: _, calls, totalMs: ms, spreadMs: __, ...launch } of rows)
      addCalls(times, keyed(launch), calls, ms);
    if (rows.length === 0) return { times, doubt: whyEmpty };
    const several = rows.some(({ device }) => device !== rows[0]!.device);
    const mixed =
      'Kernels ran on several GPUs, and the records do not say which lost the units. Give --device.';
    return { times, doubt: several ? mixed : doubtOf(times, dropped) };
  };
  return { command: recorder.command, env: recorder.env, finish };
}
