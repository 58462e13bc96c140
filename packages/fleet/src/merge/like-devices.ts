import { getOrCreate, groupBy } from '@gpu/core';
import {
  describeMeasurement,
  deviceKind,
  isComparable,
  isHealthy,
  resultsById,
  type DescribedMeasurement,
  type DeviceRecord,
  type Report,
  type Result,
  type Status,
} from '@gpu/report';
import type { Finding } from '../fleet.js';
import { commonest } from './commonest.js';

/** A finding that does not know its node yet. */
export type Remark = Omit<Finding, 'node' | 'device'> & {
  /** How far a figure is from the usual one, as a share of that. */
  distance?: number;
};

/** What results can be about: a node, or one of its GPUs. */
export interface Subject {
  statuses: Map<string, Status>;
  remarks: Remark[];
}

/** One GPU, and what has been found about it. */
export interface Gpu extends Subject {
  device: DeviceRecord;
  node: NodeDigest;
}

/** What is kept of a report. */
export interface NodeDigest extends Subject {
  run: Omit<Report, 'results'>;
  gpus: Gpu[];
}

/** One measurement across like GPUs or nodes, as parallel lists: a fleet has millions of values. */
export interface Column extends Partial<
  Pick<DescribedMeasurement, 'kind' | 'unit' | 'better' | 'tolerance'>
> {
  check: string;
  name: string;
  subjects: Subject[];
  values: DescribedMeasurement['value'][];
  spreads: number[];
}

/** GPUs or nodes that should behave alike. */
export interface Peers<Member extends Subject = Gpu | NodeDigest> {
  things: 'GPUs' | 'nodes';
  members: Member[];
  /** By check, and then by measurement and unit. */
  columns: Map<string, Map<string, Column>>;
}

/** Like devices, and the nodes that have mostly those. */
export interface Group {
  gpus: Peers<Gpu>;
  nodes: Peers<NodeDigest>;
}

function verdictRemarks({ status, id, summary, advice }: Result): Remark[] {
  if (status === 'pass' || status === 'skip') return [];
  return [{ status, kind: 'verdict', check: id, message: summary, advice }];
}

function addMeasurements(peers: Peers, subject: Subject, result: Result, emulated: boolean): void {
  const columns = getOrCreate(peers.columns, result.id, () => new Map<string, Column>());
  for (const name of Object.keys(result.measurements)) {
    const { value, kind, unit, better, tolerance, spread } = describeMeasurement(result.measurements[name]!);
    if (kind === 'info' || typeof value === 'object') continue;
    if (kind === 'performance' && emulated) continue;
    const column = getOrCreate(columns, unit ? `${name}\n${unit}` : name, (): Column => ({
      check: result.id,
      name,
      kind,
      unit,
      better,
      tolerance,
      subjects: [],
      values: [],
      spreads: [],
    }));
    column.subjects.push(subject);
    column.values.push(value);
    column.spreads.push(spread ?? 0);
  }
}

function join<Member extends Gpu | NodeDigest>(
  peers: Peers<Member>,
  member: Member,
  results: Map<string, Result>,
  report: Report,
  emulated: boolean,
): void {
  peers.members.push(member);
  for (const result of results.values()) {
    member.statuses.set(result.id, result.status);
    // A check that failed or was disturbed is reported as that; its figures would only blur what is usual.
    if (!isHealthy(result.status) || !isComparable(report, result.id)) continue;
    // The number of GPUs is compared for every node, with or without the result that states it.
    if (result.id !== 'node.devices') addMeasurements(peers, member, result, emulated);
  }
}

/** Sorts the devices of many reports into groups of like ones, and keeps only what is compared. */
export class LikeDevices {
  readonly groups = new Map<string, Group>();

  /** With one spec for all reports, the kinds of node that it accepts are not held to each other. */
  constructor(private readonly bySpec: boolean) {}

  private kindOf(device: DeviceRecord, report: Report, byDevice: Map<number | null, Result[]>): string {
    if (!this.bySpec) return deviceKind(device);
    const meets = (id: string, index: number | null): boolean =>
      byDevice.get(index)?.findLast((result) => result.id === id)?.status === 'pass';
    const count = meets('spec.count', null) && (report.visibleDevices ?? report.devices.length);
    const modes = meets('spec.mode', device.index) ? device.modeNames : [];
    return [deviceKind(device), count, modes].join();
  }

  add(report: Report): NodeDigest {
    const { results, ...run } = report;
    const byDevice = groupBy(results, ({ device }) => device);
    const subject = (index: number | null): Subject => ({
      statuses: new Map(),
      remarks: (byDevice.get(index) ?? []).flatMap(verdictRemarks),
    });
    const node: NodeDigest = { run, gpus: [], ...subject(null) };
    const groups = run.devices.map((device) => {
      const group = getOrCreate(this.groups, this.kindOf(device, report, byDevice), (): Group => ({
        gpus: { things: 'GPUs', members: [], columns: new Map() },
        nodes: { things: 'nodes', members: [], columns: new Map() },
      }));
      const gpu = { device, node, ...subject(device.index) };
      node.gpus.push(gpu);
      join(group.gpus, gpu, resultsById(report, device.index), report, device.emulated);
      return group;
    });
    // What a node measures of itself, such as its network, is real even beside an emulated GPU.
    if (groups.length > 0)
      join(commonest(groups).value.nodes, node, resultsById(report, null), report, false);
    return node;
  }
}
