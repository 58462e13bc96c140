/** Records from inside the program: through CUPTI on NVIDIA, and through the emulator's own log. */
import { formatCount, formatDuration, getOrCreate } from '@gpu/core';
import {
  findCupti,
  lostLaunches,
  prepareInjection,
  refuseProfilers,
  type LaunchSink,
  type RecordedDevice,
  type RunState,
  type Supervisor,
} from '@gpu/inject';
import { LaunchTally } from '../tally.js';
import type { TraceDevice } from '../trace.js';
import { findGroups, isEmulated } from './groups.js';
import { ALL_WARM_UP, type Recorder, type RecorderOptions } from './recorder.js';

const DISPLACED =
  'CUPTI stopped giving records while the program still launched kernels. It serves one tool at a time, so run the ' +
  'program with no profiler of its own, such as torch.profiler, or give `gpu profile` the file that this writes.';

const NO_GPU_USE =
  'The program launched no kernel on NVIDIA or on the emulator. On AMD, name the back end with --backend hip. A program that clears its environment or enters a container, such as sudo, ssh or docker run, ' +
  'is not recorded: start the recording inside it.';

/** Sums the launches that start after the warm-up. */
class LaunchCollector {
  readonly tally = new LaunchTally();
  /** Processes may number the same GPU differently. */
  readonly devices: RecordedDevice[] = [];
  skipped = 0;
  readonly #places = new Map<string, number>();
  #firstNs = Infinity;

  constructor(private readonly warmupNs: number) {}

  readonly sink: LaunchSink = ({ device, ...shape }) => {
    const place = getOrCreate(this.#places, device.uuid, () => this.devices.push(device) - 1);
    const times = this.tally.timesOf({ ...shape, device: place });
    return (startNs, durationNs) => {
      // If the first launch is reported late, the warm-up is a little longer, and never shorter.
      this.#firstNs = Math.min(this.#firstNs, startNs);
      if (startNs - this.#firstNs < this.warmupNs) this.skipped++;
      else times.add(durationNs);
    };
  };
}

function traceDevice({ ordinal, name, arch, units, limits }: RecordedDevice, groups?: number[]): TraceDevice {
  return { source: 0, ordinal, name, arch, units, ...(groups && { groups }), limits: { arch, ...limits } };
}

/** What went wrong, the gravest first. */
function troubles({ failed, failure, displaced, recorders, recordersClosed }: RunState): string[] {
  const unclosed = recorders - recordersClosed;
  return [
    ...(failed > 0 ? [failure] : []),
    ...(displaced > 0 ? [DISPLACED] : []),
    ...(unclosed > 0
      ? [
          `${unclosed} of the program's processes ended abruptly, so the launches of the last tenth of a second may be missing.`,
        ]
      : []),
  ];
}

function whyEmpty(state: RunState, skipped: number): string {
  if (skipped > 0) return ALL_WARM_UP;
  if (state.recorders > 0) {
    return (
      troubles(state)[0] ??
      'No kernel of the program ran to its end. Have it wait for its kernels before it exits.'
    );
  }
  return (
    troubles(state)[0] ??
    (state.processes > 0 ? 'The program started CUDA, but launched no kernel.' : NO_GPU_USE)
  );
}

export async function injectedRecorder(
  supervisor: Supervisor,
  { command, env, warmupMs, signal }: RecorderOptions,
): Promise<Recorder> {
  refuseProfilers('The recorder', command[0]!, env);
  const collector = new LaunchCollector(warmupMs * 1e6);
  // The program may bring a CUPTI that is not found here, so only the library can say that there is none.
  const cupti = findCupti(command[0]!, env);
  const injection = await prepareInjection(supervisor, { cupti, record: collector.sink });
  return {
    command,
    env: { ...env, ...injection.env },
    async finish() {
      const state = await injection.finish();
      const { tally, devices, skipped } = collector;
      const rows = tally.rows();
      // Only clusters are bound to a group.
      const clustered = devices.filter((_, place) =>
        rows.some((row) => row.device === place && row.clusterSize! > 1),
      );
      const groups = await findGroups(clustered, env, signal);
      const warmup = `The first ${formatDuration(warmupMs)}, with ${formatCount(skipped, 'launch', 'launches')}, was left out as a warm-up.`;
      return {
        format: devices.length > 0 && devices.every(isEmulated) ? 'emulator' : 'CUPTI',
        devices: devices.map((device) => traceDevice(device, groups.get(device))),
        rows,
        dropped: lostLaunches(state),
        notes: [...troubles(state), ...(skipped > 0 ? [warmup] : [])],
        whyEmpty: whyEmpty(state, skipped),
      };
    },
  };
}
