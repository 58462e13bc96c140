import { basename } from 'node:path';
import { naturalOrder, requireNumber } from '@gpu/core';
import { isHealthy, STATUSES, worstStatus, type Report } from '@gpu/report';
import type { Spec } from '@gpu/report/spec';
import type { Finding, Fleet, FleetNode } from '../fleet.js';
import { fileStem, wasCancelled } from '../folder.js';
import { readNodes, setupOf, type NodeEntry } from '../nodes.js';
import { LikeDevices, type NodeDigest, type Remark } from './like-devices.js';
import { markOddDevices } from './odd-devices.js';
import { markOddNodes } from './odd-nodes.js';
import { wasChecked } from './unchecked.js';

/** What {@link mergeFolder} takes beside the folder. */
export interface MergeOptions {
  /** Nodes that must have a report. Those that `runOnSlurm` asked for are known from the folder. */
  nodes?: readonly string[];
  /** What each node should be. It takes the place of any spec that the nodes were checked with. */
  spec?: Spec;
  /** The share by which a speed may differ from that of like GPUs, however well they agree. Default 0.1. */
  tolerance?: number;
}

type PlacedRemark = Remark & Pick<Finding, 'node' | 'device'>;

/** Within a status, the figures that are only far from the usual ones come last, and the farthest of them first. */
function worstFirst(a: Remark, b: Remark): number {
  const distance = (remark: Remark): number => remark.distance ?? Number.MAX_VALUE;
  return STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) || distance(b) - distance(a);
}

/** What a run says of itself, where that makes it less than a verdict on the whole node. */
function runRemarks({ run, gpus, remarks }: NodeDigest): Remark[] {
  const found: Remark[] = [];
  if (wasCancelled(run)) {
    found.push({ status: 'error', kind: 'no-result', message: 'its check was stopped before the end' });
  }
  if (gpus.length === 0 && remarks.every(({ status }) => isHealthy(status))) {
    found.push({ status: 'fail', kind: 'device-count', message: 'has no GPU' });
  }
  return found;
}

function nodeRemarks({ file, digest, problem, duplicateOf, lastAttempt }: NodeEntry<NodeDigest>): Remark[] {
  const remarks = digest ? [...digest.remarks, ...runRemarks(digest)] : [];
  if (problem) remarks.push({ status: 'error', kind: file ? 'unreadable' : 'no-result', message: problem });
  if (lastAttempt) {
    const message = `the last attempt to check it gave no result: ${lastAttempt}`;
    remarks.push({ status: 'error', kind: 'no-result', message });
  }
  if (duplicateOf) {
    const message = `more than one file is from ${duplicateOf}; each counts as a node`;
    remarks.push({ status: 'warn', kind: 'duplicate', message });
  }
  return remarks;
}

/** Gives a function that puts a spec's results into a report. */
async function specApplier(spec: Spec | undefined): Promise<(report: Report, file: string) => Report> {
  if (spec === undefined) return (report) => report;
  const judge = (await import('@gpu/report/spec')).compileSpec(spec);
  const now = new Date();
  return (report, file) => {
    const own = { ...report, results: report.results.filter(({ id }) => !id.startsWith('spec.')) };
    own.results.push(...judge(own, { now, node: basename(fileStem(file)) }));
    return own;
  };
}

function summarize(entry: NodeEntry<NodeDigest>, anythingChecked: boolean): [FleetNode, PlacedRemark[]] {
  const { name, file, digest } = entry;
  const gpus = digest?.gpus ?? [];
  const findings = [
    ...nodeRemarks(entry).map((remark): PlacedRemark => ({ node: name, device: null, ...remark })),
    ...gpus.flatMap(({ device, remarks }) =>
      remarks.map((remark): PlacedRemark => ({ node: name, device: device.index, ...remark })),
    ),
  ];
  // Beside devices that were checked, one that was not must not pass for healthy.
  for (const finding of findings) if (finding.status === 'skip' && anythingChecked) finding.status = 'fail';
  const status = findings.length > 0 ? worstStatus(findings.map((finding) => finding.status)) : 'pass';
  const emulated = gpus.some(({ device }) => device.emulated);
  const setup = digest && setupOf(gpus.map(({ device }) => device));
  const startedAt = digest?.run.startedAt;
  return [{ name, status, devices: gpus.length, emulated, ...setup, file, startedAt }, findings];
}

/**
 * Makes one report from a folder of `gpu check` reports, however they were gathered. It groups like devices,
 * and names each that failed or stands out, and each node with too few GPUs or with no readable result.
 * With a spec, it also names those that are not what they should be, though all may be alike.
 */
export async function mergeFolder(folder: string, options: MergeOptions = {}): Promise<Fleet> {
  const tolerance = requireNumber('tolerance', options.tolerance ?? 0.1, 0);
  const withSpec = await specApplier(options.spec);
  const bySpec = options.spec !== undefined;
  const likeDevices = new LikeDevices(bySpec);
  const { nodes, ignored } = await readNodes(folder, options.nodes ?? [], (report, file) =>
    likeDevices.add(withSpec(report, file)),
  );
  const alike = [...likeDevices.groups.values()].sort(
    (a, b) => b.gpus.members.length - a.gpus.members.length,
  );
  const anyReal = alike.some(({ gpus }) => !gpus.members[0]!.device.emulated);
  const anythingChecked = alike.some(({ gpus }) => gpus.members.some(({ statuses }) => wasChecked(statuses)));
  const reported = nodes.filter(({ digest }) => digest);
  markOddNodes(
    new Map(reported.map(({ digest, name, duplicateOf }) => [digest!, duplicateOf ?? name])),
    alike,
  );
  const groups = alike.map((group) => markOddDevices(group, { tolerance, bySpec, anyReal }));
  const summaries = nodes
    .sort((a, b) => naturalOrder(a.name, b.name))
    .map((entry) => summarize(entry, anythingChecked));
  const findings = summaries.flatMap(([, own]) => own).sort(worstFirst);
  for (const finding of findings) delete finding.distance;
  return {
    schemaVersion: 1,
    kind: 'fleet',
    nodes: summaries.map(([node]) => node),
    groups,
    findings,
    ignored,
  };
}
