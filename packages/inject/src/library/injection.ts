import { closeSync, openSync, readFileSync, renameSync, writeFileSync, writeSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Supervisor } from '../process/supervisor.js';
import { LaunchLog, type LaunchSink } from './launch-log.js';
import { injectedLibrary } from './payload.js';
import {
  leaseAt,
  newRunState,
  readRunState,
  uuidDigits,
  VISIT_AT,
  type InjectedHold,
  type RunState,
} from './run-state.js';

/** What the library is to do inside a program. */
export interface InjectionOptions {
  /** The CUPTI libraries to try, from {@link findCupti}. One that the program has loaded comes before them. */
  readonly cupti: readonly string[];
  /** The emulator reads it too, and keeps the program off its `chosen` units. */
  readonly hold?: InjectedHold;
  /** Holds that {@link Injection.visit} can put in its place. They differ from it only in their units, and need `record`. */
  readonly otherHolds?: readonly InjectedHold[];
  /** Gets the program's launches while it runs, whether on NVIDIA or on the emulator. */
  readonly record?: LaunchSink;
}

/** The library's part in one run of a program and its children. */
export interface Injection {
  /** With these in its environment, NVIDIA's driver loads the library into a program. */
  readonly env: NodeJS.ProcessEnv;
  /**
   * Asks for one of the holds: 0 is `hold`, and `otherHolds` follow. The program takes it up at a launch, once its
   * earlier work has ended. All launches of earlier visits have been passed on when this gives the new visit's number.
   * It gives nothing if `signal` fires first. `leaseMs` replaces that hold's lease.
   */
  visit(hold: number, signal: AbortSignal, leaseMs?: number): Promise<number | undefined>;
  /** What the library has counted so far. */
  state(): RunState;
  /** Passes on the last launches, and gives what the library counted. Call it once, after the program has ended. */
  finish(): Promise<RunState>;
}

const READ_PERIOD_MS = 100;
/** A visit lasts until the launcher has seen it begin. */
const VISITING_READ_PERIOD_MS = 5;

/** Reads the log until `stop` fires, and then once more. */
async function follow(log: LaunchLog, periodMs: number, stop: AbortSignal): Promise<void> {
  do {
    await log.read();
    await sleep(periodMs, undefined, { signal: stop, ref: false }).catch(() => {});
  } while (!stop.aborted);
  await log.read();
}

/** Tells the library, which has the run's state mapped, and the emulator, which reads a file at each launch. */
function askForVisit(
  folder: string,
  visit: number,
  place: number,
  { device, chosen, leaseMs }: InjectedHold,
): void {
  const file = openSync(join(folder, 'run-state'), 'r+');
  const write = (value: number, at: number): number =>
    writeSync(file, BigUint64Array.of(BigInt(value)), 0, 8, at);
  write(Math.ceil(leaseMs), leaseAt(place));
  write(visit, VISIT_AT);
  closeSync(file);
  writeFileSync(join(folder, 'next-hold'), `${[visit, uuidDigits(device.uuid), ...chosen].join(' ')}\n`);
  renameSync(join(folder, 'next-hold'), join(folder, 'hold'));
}

/** Writes the folder that tells the library what to do, and in which it leaves what it saw. */
export async function prepareInjection(
  supervisor: Supervisor,
  { cupti, hold, otherHolds = [], record }: InjectionOptions,
): Promise<Injection> {
  const library = injectedLibrary();
  const folder = await mkdtemp(join(supervisor.folder, 'run-'));
  const launches = join(folder, 'launches');
  const holds = hold ? [hold, ...otherHolds] : [];
  const files = {
    'run-state': newRunState(holds, record !== undefined),
    'hold.ptx': hold?.ptx ?? '',
    'cupti-paths': cupti.map((path) => `${path}\0`).join(''),
    'log-path': hold?.log ?? '',
  };
  await Promise.all(Object.entries(files).map(([name, content]) => writeFile(join(folder, name), content)));
  await mkdir(launches);

  let visits = 0;
  const ask = (place: number, leaseMs = holds[place]!.leaseMs): number => {
    const visit = ++visits * holds.length + place;
    askForVisit(folder, visit, place, { ...holds[place]!, leaseMs });
    return visit;
  };
  if (hold) ask(0);

  const finished = new AbortController();
  const log = record && new LaunchLog(launches, record);
  const periodMs = holds.length > 1 ? VISITING_READ_PERIOD_MS : READ_PERIOD_MS;
  const following = log && follow(log, periodMs, finished.signal);
  const state = (): RunState => readRunState(readFileSync(join(folder, 'run-state')));
  // Its error is thrown by `finish`. If that is never called, the supervisor's end removes the folder, and so ends it.
  following?.catch(() => {});
  return {
    env: {
      CUDA_INJECTION64_PATH: library,
      GPU_SDK_INJECT_FOLDER: folder,
      ...(record && { GPU_SDK_EMULATOR_LAUNCHES: launches }),
      ...(hold && { GPU_SDK_EMULATOR_HOLD: join(folder, 'hold') }),
    },
    async visit(place, signal, leaseMs) {
      const visit = ask(place, leaseMs);
      while (log!.visit < visit && !signal.aborted) await sleep(VISITING_READ_PERIOD_MS);
      return log!.visit < visit ? undefined : visit;
    },
    state,
    async finish() {
      finished.abort();
      await following;
      const last = state();
      await rm(folder, { recursive: true });
      return last;
    },
  };
}
