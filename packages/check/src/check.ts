import { invalid, requireNumber, requireObject, requireOneOf, requireTimeout } from '@gpu/core';
import type { Device, DeviceInfo } from '@gpu/hip-native';
import type { Result } from '@gpu/report';

/** From the least work to the most. Each level has the checks of those before it. */
export const LEVELS = ['passive', 'quick', 'full', 'burn'] as const;

/** How much a run asks of a GPU. `passive` makes no context on it, and so is safe beside other work. */
export type Level = (typeof LEVELS)[number];

/** What the caller tells the checks, such as `allowManaged`. Each check documents those that it reads. */
export type CheckOptions = Readonly<Record<string, string | number | boolean | undefined>>;

/** What a check knows of the run. It is plain data. */
export interface CheckSetting {
  readonly info: DeviceInfo;
  readonly options: CheckOptions;
  /** At most 1. Below that the device is very slow, and a check does less work; its bounds stay as they are. */
  readonly scale: number;
  /** The check's process is ended after this long. */
  readonly timeoutMs: number;
}

/** What `measure` works with. */
export interface CheckContext extends CheckSetting {
  /** Opened for this check alone, and disposed of after it, with all that was made from it. */
  readonly device: Device;
  /**
   * For a check whose `scope` is `node`, all its devices, of which `device` is the first. For any other, that one.
   * The runner always gives this. In a context that is built by hand and lacks it, `device` is the only one.
   */
  readonly devices?: readonly Device[];
  /** For a check whose `scope` is `node`: some of the visible devices were not chosen, or have been given up. */
  readonly partOfNode?: boolean;
  /** Says what a long check is doing. */
  progress(message: string): void;
}

/** What every verdict has. */
export interface Findings extends Partial<Pick<Result, 'measurements' | 'evidence' | 'suspectUnits'>> {
  readonly summary: string;
}

/** A check's conclusion. One that is neither a pass nor a skip says what was expected and seen, and what to try. */
export type Verdict =
  | (Findings & { readonly status: 'pass' | 'skip' })
  | (Findings & {
      readonly status: 'warn' | 'fail' | 'inconclusive';
      readonly expected: string;
      readonly seen: string;
      readonly advice: string;
      /** For a `fail` that a reset or a reboot should mend. By default a failed node is to be drained. */
      readonly action?: 'reset' | 'reboot';
    });

/** One promise of a GPU, and how to test it. */
export interface Check<Data = unknown> {
  /** Words joined by dots, from the general to the particular: `coop.grid.sync`. */
  readonly id: string;
  /** The promise, in a line. */
  readonly title: string;
  /** The `import.meta.url` of a module that exports this check, alone or in an array. Its process imports that. */
  readonly module: string;
  /** The lowest level that runs it; by default `quick`. A `passive` check has `info` to go by, and gets no device. */
  readonly level?: Level;
  /**
   * With `node`, `measure` is called once with all the chosen devices, and `judge` is called for each of them with
   * that data. The default is `device`: both are called for each device in turn.
   */
  readonly scope?: 'device' | 'node';
  /**
   * Lets it run while other GPUs are being checked. Set it only if the check takes little of what GPUs share: the
   * host's memory, the links to the host, and more than one core. By default a check has the node to itself.
   */
  readonly sideBySide?: boolean | ((info: DeviceInfo) => boolean);
  /** For a check that runs for a set time: the default of `options.durationMs`. That time is added to its timeout. */
  readonly durationMs?: number;
  /**
   * Speeds among its measurements, each with the least share that it must reach of the median of the node's other like
   * GPUs. Below that a `pass` or a `warn` becomes a `fail`, and below that share of the fastest a `pass` becomes a
   * `warn`. Results of any other status take no part. Where a measurement `NAMEOfPeak` gives each GPU's share of its
   * own peak, that must fall as far short too.
   */
  readonly siblingFloors?: Readonly<Record<string, number>>;
  /** For a check that needs longer than the usual minute. A timeout that the caller sets still wins. */
  readonly timeoutMs?: number;
  /**
   * Whether a `fail` rests on having every unit that the runtime reports, as a count of resident blocks does and
   * wrong data does not. Where a mode may limit a process's units, such a failure does not blame the GPU.
   */
  // The function has a method's type, so that checks of different data fit in one array.
  readonly assumesAllUnits?: boolean | { of(data: Data): boolean }['of'];
  /** The reason that the check cannot run here, if there is one. */
  skip?(setting: CheckSetting): string | undefined;
  /** Uses the device, and gives plain data. */
  measure(context: CheckContext): Promise<Data>;
  /** Decides, from that data alone. */
  judge(data: Data, setting: CheckSetting): Verdict;
}

export function isCheck(value: unknown): value is Check {
  const { id, module, measure, judge } = Object(value) as Record<string, unknown>;
  return (
    typeof id === 'string' &&
    typeof module === 'string' &&
    [measure, judge].every((f) => typeof f === 'function')
  );
}

/** Validates a check, and infers the type of its data. */
export function defineCheck<Data>(check: Check<Data>): Check<Data> {
  if (!isCheck(check)) throw invalid('a check', 'an object with id, module, measure and judge', check);
  if (!/^[\w-]+(\.[\w-]+)*$/.test(check.id)) throw invalid("a check's id", 'words joined by dots', check.id);
  const { id, level = 'quick', scope = 'device', siblingFloors = {} } = check;
  for (const name of ['timeoutMs', 'durationMs'] as const) {
    if (check[name] !== undefined) requireTimeout(`${name} of ${id}`, check[name]);
  }
  requireOneOf(`level of ${id}`, level, LEVELS);
  requireOneOf(`scope of ${id}`, scope, ['device', 'node']);
  for (const [name, floor] of Object.entries(requireObject(`siblingFloors of ${id}`, siblingFloors))) {
    requireNumber(`siblingFloors.${name} of ${id}`, floor, 0, 1);
  }
  return check;
}
