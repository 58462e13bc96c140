import type { Device, Region, WaitOptions } from '@gpu/hip-native';
import type { InFlight } from '../staging/in-flight.js';
import type { Layout } from '../staging/layout.js';
import type { Use } from '../staging/pipeline.js';
import type { Span } from '../worker/kernels.js';
import type { Walk } from '../worker/walk.js';
import type { Workload } from '../workload.js';

/** One visit to every byte of a working set. */
export interface Pass {
  readonly walk: Walk;
  readonly use: Use;
  /** Queues a kernel on `device.stream`. */
  readonly launch: (span: Span) => void;
}

/** One worker's data, as a strategy holds it. */
export interface WorkingSet {
  /** Where the data is between passes, in order. */
  readonly regions: readonly Region[];
  /** Queues a pass, whose end is the end of the work on `device.stream`. */
  queue(pass: Pass, inFlight: InFlight): Promise<void>;
}

/** A strategy. What it allocates lives as long as the device. */
export type Allocate = (
  device: Device,
  layout: Layout,
  workload: Workload,
  options: WaitOptions,
) => Promise<WorkingSet>;
