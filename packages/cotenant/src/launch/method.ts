import type { DeviceInfo } from '@gpu/hip-native';
import type { HoldRequest } from '../hold/request.js';
import type { Family } from '../process/family.js';
import type { Supervisor } from '../process/supervisor.js';
import type { Observation } from './contention.js';
import type { Log } from './log.js';

/** What every way of contending works with. */
export interface LaunchContext {
  readonly supervisor: Supervisor;
  /** For the holder and the program alike. */
  readonly env: NodeJS.ProcessEnv;
  readonly log: Log;
  readonly graceMs: number;
  readonly signal?: AbortSignal;
}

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

/** Starting the driver and compiling the hold's kernel are not part of the wait for residency. */
export function startUpMs({ readyTimeoutMs }: HoldRequest): number {
  return Math.max(readyTimeoutMs, 30_000);
}

/** The holder also tests the hold before it answers. */
export function holdingMs({ readyTimeoutMs }: HoldRequest): number {
  return 2 * readyTimeoutMs + 10_000;
}
