import { getOrCreate } from '@gpu/core';
import {
  describeMeasurement,
  deviceKind,
  isHealthy,
  resultsById,
  type DescribedMeasurement,
  type DeviceRecord,
  type Report,
  type Result,
  type Status,
} from '@gpu/report';
import type { Finding } from '../fleet.js';

/** A finding that does not know its node yet. */
export type Remark = Omit<Finding, 'node' | 'device'>;

/** One GPU, and what has been found about it. */
export interface Gpu {
  device: DeviceRecord;
  node: NodeDigest;
  statuses: Map<string, Status>;
  remarks: Remark[];
}

/** What is kept of a report. */
export interface NodeDigest extends Pick<Report, 'startedAt' | 'level' | 'only'> {
  gpus: Gpu[];
  remarks: Remark[];
}

/** One measurement across like devices, as parallel lists: a fleet has millions of values. */
export interface Column extends Partial<
  Pick<DescribedMeasurement, 'kind' | 'unit' | 'better' | 'tolerance'>
> {
  check: string;
  name: string;
  gpus: Gpu[];
  values: DescribedMeasurement['value'][];
  spreads: number[];
}

/** Like devices. */
export interface Group {
  gpus: Gpu[];
  /** By check, and then by measurement and unit. */
  columns: Map<string, Map<string, Column>>;
}

function verdictRemarks({ status, id, summary, advice }: Result): Remark[] {
  if (status === 'pass' || status === 'skip') return [];
  return [{ status, kind: 'verdict', check: id, message: summary, advice }];
}

function addMeasurements(group: Group, gpu: Gpu, result: Result): void {
  const columns = getOrCreate(group.columns, result.id, () => new Map<string, Column>());
  for (const name of Object.keys(result.measurements)) {
    const { value, kind, unit, better, tolerance, spread } = describeMeasurement(result.measurements[name]!);
    if (kind === 'info' || typeof value === 'object') continue;
    if (kind === 'performance' && gpu.device.emulated) continue;
    const column = getOrCreate(columns, unit ? `${name}\n${unit}` : name, (): Column => ({
      check: result.id,
      name,
      kind,
      unit,
      better,
      tolerance,
      gpus: [],
      values: [],
      spreads: [],
    }));
    column.gpus.push(gpu);
    column.values.push(value);
    column.spreads.push(spread ?? 0);
  }
}

/** Sorts the devices of many reports into groups of like ones, and keeps only what is compared. */
export class LikeDevices {
  readonly groups = new Map<string, Group>();

  add(report: Report): NodeDigest {
    const about = (index: number | null): Result[] => report.results.filter(({ device }) => device === index);
    const node: NodeDigest = {
      startedAt: report.startedAt,
      level: report.level,
      only: report.only,
      gpus: [],
      remarks: about(null).flatMap(verdictRemarks),
    };
    if (report.interrupted) {
      node.remarks.push({
        status: 'error',
        kind: 'no-result',
        message: 'its check was stopped before the end',
      });
    }
    for (const device of report.devices) {
      const group = getOrCreate(this.groups, deviceKind(device), (): Group => ({
        gpus: [],
        columns: new Map(),
      }));
      const results = [...resultsById(report, device.index).values()];
      const statuses = new Map(results.map(({ id, status }) => [id, status]));
      const gpu = { device, node, statuses, remarks: about(device.index).flatMap(verdictRemarks) };
      group.gpus.push(gpu);
      node.gpus.push(gpu);
      // A check that failed or was disturbed is reported as that; its figures would only blur what is usual.
      for (const result of results) {
        if (isHealthy(result.status)) addMeasurements(group, gpu, result);
      }
    }
    return node;
  }
}
