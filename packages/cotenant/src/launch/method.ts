import type { DeviceInfo } from '@gpu/hip-native';
import type { HoldRequest } from '../hold/request.js';
import type { Family } from '../process/family.js';
import type { Observation } from './contention.js';

/** The hold around one run of a program. */
export interface RunHold {
  /** Added to the program's environment. */
  readonly env?: NodeJS.ProcessEnv;
  /** The line that was logged, where the blocks are resident before the program starts. */
  readonly readyLine?: string;
  /** Fires, with the cause in words, if the hold ends by itself. */
  readonly lost?: AbortSignal;
  readonly onStart?: (family: Family) => void;
  /** Ends the hold. */
  finish(): Promise<Observation>;
}

/** One way to take units from another program. */
export interface HoldMethod {
  /** It is unknown only for someone else's holder. */
  readonly device: DeviceInfo | undefined;
  begin(request: HoldRequest): Promise<RunHold>;
}
