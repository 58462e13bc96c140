import type { DeviceInfo } from '@gpu/hip-native';
import type { Injection, ProcessSet } from '@gpu/inject';
import type { HoldRequest } from '../hold/request.js';
import type { LaunchListener, RecordedKernels } from '../kernels/record.js';
import type { Observation } from './contention.js';
import type { ModelGroups } from './usable-units.js';

/** The hold around one run of a program. */
export interface RunHold {
  /** Added to the program's environment. */
  readonly env?: NodeJS.ProcessEnv;
  /** The ids of the units that the program is about to lose, where that is known. */
  readonly expectedUnits?: readonly number[];
  /** Only an injected hold has these. */
  readonly injection?: Pick<Injection, 'visit' | 'state'>;
  /** What the hold itself recorded, once it has finished. */
  readonly recorded?: () => RecordedKernels;
  /** The line that was logged, where the blocks are resident before the program starts. */
  readonly readyLine?: string;
  /** Fires, with the cause in words, if the hold ends by itself. */
  readonly lost?: AbortSignal;
  readonly onStart?: (processes: ProcessSet) => void;
  /** Ends the hold. */
  finish(): Promise<Observation>;
}

/** Asks for a run's kernels to be recorded. */
export interface RecordRequest {
  /** Other holds, which the run may visit. */
  readonly others?: readonly HoldRequest[];
  readonly onLaunch?: LaunchListener;
}

/** One way to take units from another program. */
export interface HoldMethod {
  begin(request: HoldRequest, record?: RecordRequest): Promise<RunHold>;
}

/** The ways that were chosen for some requests, and what was learnt of the device. */
export interface ChosenMethod extends HoldMethod {
  /** It is unknown only for someone else's holder. */
  readonly device: DeviceInfo | undefined;
  readonly groups?: ModelGroups;
  /** The partitions that take more units than were asked for, and how many they take. */
  readonly rounded?: ReadonlyMap<HoldRequest, number>;
}

/** Notes the first cause for which a hold ended by itself, and when. */
export class HoldLoss {
  readonly #controller = new AbortController();
  #atMs: number | undefined;

  /** It fires with the cause in words. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  note(cause: string): void {
    this.#atMs ??= performance.now();
    this.#controller.abort(cause);
  }

  /** How a hold that began at `startMs` has gone so far. */
  since(startMs: number): Pick<Observation, 'heldMs' | 'endedEarly'> {
    return {
      heldMs: (this.#atMs ?? performance.now()) - startMs,
      endedEarly: this.signal.reason as string | undefined,
    };
  }
}
