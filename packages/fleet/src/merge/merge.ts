import { byName } from '@gpu/core';
import { STATUSES, worstStatus } from '@gpu/report';
import type { Finding, Fleet, FleetNode } from '../fleet.js';
import { readNodes, type NodeEntry } from '../nodes.js';
import { markOddDevices } from './odd-devices.js';
import { LikeDevices, type NodeDigest, type Remark } from './like-devices.js';

/** What {@link mergeFolder} takes beside the folder. */
export interface MergeOptions {
  /** Nodes that must have a report. Those that `runOnSlurm` asked for are known from the folder. */
  nodes?: readonly string[];
}

function nodeRemarks({ file, digest, problem, duplicateOf }: NodeEntry<NodeDigest>): Remark[] {
  const remarks = [...(digest?.remarks ?? [])];
  if (problem) remarks.push({ status: 'error', kind: file ? 'unreadable' : 'no-result', message: problem });
  if (digest?.gpus.length === 0)
    remarks.push({ status: 'fail', kind: 'device-count', message: 'has no GPU' });
  if (duplicateOf) {
    const message = `more than one file is from ${duplicateOf}; each counts as a node`;
    remarks.push({ status: 'warn', kind: 'duplicate', message });
  }
  return remarks;
}

function summarize(entry: NodeEntry<NodeDigest>, anythingChecked: boolean): [FleetNode, Finding[]] {
  const { name, file, digest } = entry;
  const gpus = digest?.gpus ?? [];
  const findings = [
    ...nodeRemarks(entry).map((remark): Finding => ({ node: name, device: null, ...remark })),
    ...gpus.flatMap(({ device, remarks }) =>
      remarks.map((remark): Finding => ({ node: name, device: device.index, ...remark })),
    ),
  ];
  // Beside devices that were checked, one that was not must not pass for healthy.
  for (const finding of findings) if (finding.status === 'skip' && anythingChecked) finding.status = 'fail';
  const status = findings.length > 0 ? worstStatus(findings.map((finding) => finding.status)) : 'pass';
  const emulated = gpus.some(({ device }) => device.emulated);
  return [{ name, status, devices: gpus.length, emulated, file, startedAt: digest?.startedAt }, findings];
}

/**
 * Makes one report from a folder of `gpu check` reports, however they were gathered. It groups like devices,
 * and names each that failed or stands out, and each node with too few GPUs or with no readable result.
 */
export async function mergeFolder(folder: string, options: MergeOptions = {}): Promise<Fleet> {
  const likeDevices = new LikeDevices();
  const { nodes, ignored } = await readNodes(folder, options.nodes ?? [], (report) =>
    likeDevices.add(report),
  );
  const alike = [...likeDevices.groups.values()].sort((a, b) => b.gpus.length - a.gpus.length);
  const anyReal = alike.some(({ gpus }) => !gpus[0]!.device.emulated);
  const anythingChecked = alike.some(({ gpus }) =>
    gpus.some(({ statuses }) => [...statuses.values()].some((status) => status !== 'skip')),
  );
  const groups = alike.map((group) => markOddDevices(group, anyReal));
  const summaries = nodes
    .sort((a, b) => byName(a.name, b.name))
    .map((entry) => summarize(entry, anythingChecked));
  return {
    schemaVersion: 1,
    kind: 'fleet',
    nodes: summaries.map(([node]) => node),
    groups,
    findings: summaries
      .flatMap(([, findings]) => findings)
      .sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status)),
    ignored,
  };
}
