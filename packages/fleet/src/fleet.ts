import { exitStatus, type Status } from '@gpu/report';

/** One thing that sets a node or one of its GPUs apart. */
export interface Finding {
  node: string;
  /** The GPU's index, or null when it is about the node. @integer @minimum 0 */
  device: number | null;
  /** `warn` is something to know about a node that still counts as healthy. */
  status: Status;
  kind:
    | 'no-result'
    | 'unreadable'
    | 'verdict'
    | 'unchecked'
    | 'device-count'
    | 'policy'
    | 'capacity'
    | 'outlier'
    | 'emulated'
    | 'version'
    | 'duplicate'
    | 'rare-kind'
    | 'age';
  check?: string;
  /** The measurement or the setting that it is about, such as `memoryRead` or `driver`. */
  subject?: string;
  message: string;
  advice?: string;
}

/** One node of a {@link Fleet}. */
export interface FleetNode {
  name: string;
  /** The worst of its findings, or `pass`. */
  status: Status;
  /** How many GPUs its report has. @integer @minimum 0 */
  devices: number;
  emulated: boolean;
  /** The names of its GPUs, each once. */
  model?: string;
  driver?: string;
  /** Relative to the folder; absent when the node left none. */
  file?: string;
  startedAt?: string;
}

/** What is usual for one measurement among like devices. */
export interface TypicalFigure {
  check: string;
  name: string;
  typical: string;
  /** How many devices, or for a result about the node how many nodes, have this measurement. @integer @minimum 0 */
  devices: number;
  unit?: string;
  /** For a noisy figure: evenly spaced, from the lowest value to the highest. */
  percentiles?: number[];
}

/** The devices of one back end, name and architecture. */
export interface DeviceGroup {
  device: string;
  /** @integer @minimum 0 */
  nodes: number;
  /** @integer @minimum 0 */
  devices: number;
  /** The devices with no finding worse than `warn`. @integer @minimum 0 */
  healthy: number;
  drivers: string[];
  figures: TypicalFigure[];
}

/**
 * Many reports merged into one, as `gpu fleet merge --format json` stores it.
 * @schema fleet
 */
export interface Fleet {
  schemaVersion: 1;
  kind: 'fleet';
  nodes: FleetNode[];
  groups: DeviceGroup[];
  /** Worst first. */
  findings: Finding[];
  /** The files in the folder that are no check reports. */
  ignored: string[];
}

/** The exit status for a fleet: 1 when a node failed, is odd or has no result, 4 inconclusive, 3 nothing checked. */
export function fleetExitStatus(fleet: Fleet): 0 | 1 | 3 | 4 {
  return exitStatus({ results: fleet.nodes });
}
