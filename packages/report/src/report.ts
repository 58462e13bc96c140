import type { Plot } from './plot/plot.js';
import type { Status } from './status.js';
import type { Table } from './table.js';

/** The identity of one GPU. A `DeviceInfo` of `@gpu/hip-native` can serve as one. */
export interface DeviceRecord {
  /** @integer @minimum 0 */
  index: number;
  backend: string;
  name: string;
  arch: string;
  /** SMs, CUs, or on RDNA WGPs. @integer @minimum 0 */
  units: number;
  emulated: boolean;
  /** @integer @minimum 0 */
  memoryBytes?: number;
  uuid?: string;
  pciBusId?: string;
  driverVersion?: string;
  runtimeVersion?: string;
  /** Such as `MIG 1g.10gb` or `MPS`. It is empty in the default mode, and absent where it was not recorded. */
  modeNames?: string[];
  /** The architecture with its features, such as `gfx942:sramecc+:xnack-`. */
  target?: string;
  waveSize?: number;
  clockHz?: number;
  dieCount?: number;
  limits?: object;
  capabilities?: object;
  /** The runtime's own answers, under the vendor's names and before our corrections. */
  runtimeAnswers?: Record<string, number>;
  /** The environment variables that change how the runtime behaves. */
  runtimeSettings?: Record<string, string>;
}

/** A measurement that says how it is to be compared between runs and between GPUs. */
export interface DescribedMeasurement {
  /** JSON stores NaN as null. @nullable */
  value: number | string | boolean;
  /**
   * `capacity`: an exact count, of which less is worse. `policy`: an exact behaviour, of which any change
   * matters. `performance`: a noisy figure. `info`: never compared.
   */
  kind: 'capacity' | 'policy' | 'performance' | 'info';
  unit?: string;
  /** The robust standard deviation of the repeats, in the unit of `value`. @nullable */
  spread?: number;
  better?: 'higher' | 'lower';
  /** The share by which it differs between healthy GPUs or runs, if that is more than usual. Less is never remarked on. */
  tolerance?: number;
}

/**
 * Something that a check measured, bare or with the way to compare it.
 * @open A file may hold any other JSON here, which is shown and never compared.
 */
export type Measurement = number | string | boolean | DescribedMeasurement;

/** A figure for each of a GPU's units, by the groups that they are in. */
export interface UnitMap {
  /** What the values are. */
  label: string;
  /** `percent` reads 0.5 as 50%. */
  format?: 'percent';
  /** Each unit's value is at the same place as its id. It is null for a unit that was never reached. */
  groups: { name: string; ids: number[]; values: (number | null)[] }[];
  /** The units that stand out, and why. */
  marks?: { id: number; status: Status; note: string }[];
}

/**
 * What a verdict rests on, as plain data.
 * @open A file may hold other forms of evidence, which are not shown.
 */
export type Evidence =
  { title: string; table: Table } | { title: string; plot: Plot } | { title: string; unitMap: UnitMap };

/**
 * What an operator should do next. The last three all begin with taking the node out of service: `reset` resets the
 * GPU, `reboot` restarts the node, and after `drain` someone examines it.
 * @open A file may hold another word, which is taken as none stated.
 */
export type Action = 'none' | 'watch' | 'recheck' | 'reset' | 'reboot' | 'drain';

/**
 * A whole run's answer, for a scheduler or an alert.
 * @open It is never read back, since it follows from the results.
 */
export interface RunVerdict {
  status: Status;
  action: Action;
  /** One line of at most 200 characters. It starts with the GPU and the check that decided the verdict. */
  reason: string;
}

/** The outcome of one check on one device. */
export interface Result {
  id: string;
  /** The device's index, or null for a result about the node, such as a missing GPU. @integer @minimum 0 */
  device: number | null;
  status: Status;
  summary: string;
  measurements: Record<string, Measurement>;
  expected?: string;
  seen?: string;
  /** What to try. */
  advice?: string;
  /** Where it is absent, it follows from the status. */
  action?: Action;
  /** The ids of the units that it blames. */
  suspectUnits?: number[];
  durationMs?: number;
  evidence?: Evidence[];
}

/** Where and when a stored document was made. Only the host's name is certain to be there. */
export interface Provenance {
  tool?: { name: string; version: string };
  /** ISO 8601. */
  startedAt?: string;
  durationMs?: number;
  /** True when the run was stopped early, and holds what was measured until then. */
  interrupted?: boolean;
  host: { name: string; platform?: string; kernel?: string };
}

/**
 * One run of checks on one host, as `gpu check --format json` stores it.
 * @schema report
 */
export interface Report extends Provenance {
  schemaVersion: 1;
  /** `report`, or the name of a kind that extends it. The files of 0.1.0 have none. */
  kind?: string;
  devices: DeviceRecord[];
  results: Result[];
  /** @integer @minimum 0 */
  expectedDevices?: number;
  /** The `--level` that chose the checks. The files of 0.1.0 have none, nor has a run of `--only` with no level. */
  level?: string;
  /** The prefixes of `--only`, if that chose among them. */
  only?: string[];
  /** The prefixes of `--skip`. The checks that they name have no result. */
  skip?: string[];
  /** What `--device` named. `devices` then has only those. */
  chosenDevices?: string[];
  /** How many devices the run could see, if it chose among them. @integer @minimum 0 */
  visibleDevices?: number;
  /** The time that the whole run was given. If it ran out, `interrupted` is true. */
  deadlineMs?: number;
  verdict?: RunVerdict;
}
