import type { Strategy, WorkloadOptions } from '@gpu/hmm-oversub';
import type { ReportFormat } from '@gpu/report';
import type { DeviceFlags, OutputFlags } from '../options.js';

interface SharedFlags extends DeviceFlags, Omit<WorkloadOptions, 'strategy' | 'ratio' | 'size'> {
  dryRun?: boolean;
}

export type OversubFlags = SharedFlags & WorkloadOptions & OutputFlags<ReportFormat>;
export type OversubSweepFlags = SharedFlags &
  OutputFlags<ReportFormat> & { strategies?: Strategy[]; ratios?: number[] };
