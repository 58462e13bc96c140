import type { Plot } from './plot/plot.js';
import type { Status } from './status.js';
import type { Table } from './table.js';

/** The identity of one GPU. */
export interface DeviceRecord {
  index: number;
  backend: string;
  name: string;
  arch: string;
  /** SMs, CUs, or on RDNA WGPs. */
  units: number;
  emulated: boolean;
  memoryBytes?: number;
  uuid?: string;
  pciBusId?: string;
  driverVersion?: string;
  runtimeVersion?: string;
}

/** A measurement that says how it is to be compared between runs and between GPUs. */
export interface DescribedMeasurement {
  value: number | string | boolean;
  /**
   * `capacity`: an exact count, of which less is worse. `policy`: an exact behaviour, of which any change
   * matters. `performance`: a noisy figure. `info`: never compared.
   */
  kind: 'capacity' | 'policy' | 'performance' | 'info';
  unit?: string;
  /** The robust standard deviation of the repeats, in the unit of `value`. */
  spread?: number;
  better?: 'higher' | 'lower';
}

/** Something that a check measured, bare or with the way to compare it. */
export type Measurement = number | string | boolean | DescribedMeasurement;

/** What a verdict rests on, as plain data. */
export type Evidence = { title: string; table: Table } | { title: string; plot: Plot };

/** The outcome of one check on one device. */
export interface Result {
  id: string;
  /** The device's index, or null for a result about the node, such as a missing GPU. */
  device: number | null;
  status: Status;
  summary: string;
  measurements: Record<string, Measurement>;
  expected?: string;
  seen?: string;
  /** What to try. */
  advice?: string;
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

/** One run of checks on one host, as `gpu check --format json` stores it. */
export interface Report extends Provenance {
  schemaVersion: 1;
  devices: DeviceRecord[];
  results: Result[];
  expectedDevices?: number;
}
