/** What sets a node apart from the whole fleet, whatever its kind. */
import { compressNodes, formatCount, formatList, getOrCreate, groupBy, sumOf } from '@gpu/core';
import { deviceKind } from '@gpu/report';
import type { Group, NodeDigest } from './like-devices.js';
import { markVersions } from './odd-devices.js';

const DAY_MS = 86_400_000;
/** Checking a cluster and repairing some of its nodes takes days, and a month later a report says little. */
const APART_MS = { warn: 7 * DAY_MS, inconclusive: 30 * DAY_MS };
/** A kind is rare on this many nodes, or on less than this share of them. */
const RARE = { nodes: 2, share: 0.1 };
/** ROCm gives `GPU-XX` to a GPU that has no UUID, and some virtual machines give zeros. */
const NO_UUID = /^(GPU-)?[X0-]*$/i;
const MAX_NAMED = 8;

/** Ages are taken from the other reports, and not from today, so that a stored folder keeps its verdict. */
function markDates(nodes: NodeDigest[]): void {
  const dated = nodes
    .map((node) => ({ node, time: Date.parse(node.run.startedAt ?? '') }))
    .filter(({ time }) => !Number.isNaN(time))
    .sort((a, b) => a.time - b.time);
  const usual = dated[dated.length >> 1]?.time ?? 0;
  for (const { node, time } of dated) {
    const apart = Math.abs(time - usual);
    // A spec that states a greatest age has the say.
    if (apart <= APART_MS.warn || node.statuses.has('spec.age')) continue;
    const older = time < usual;
    const day = new Date(time).toISOString().slice(0, 10);
    node.remarks.push({
      status: older && apart > APART_MS.inconclusive ? 'inconclusive' : 'warn',
      kind: 'age',
      message: `its report is of ${day}, ${Math.floor(apart / DAY_MS)} days ${older ? 'older' : 'newer'} than is usual here`,
      advice: older
        ? 'Check the node again, and find out why its report was not renewed.'
        : "Unless it was checked again on purpose, look at its clock, and at whether the others' reports are stale.",
    });
  }
}

/** A node with GPUs that nobody checked is not shown to be healthy, unless most nodes were asked for no more. */
function markLeftOutGpus(nodes: NodeDigest[]): void {
  const partial = nodes.filter(({ run, gpus }) => (run.visibleDevices ?? 0) > gpus.length);
  const usual = partial.length > nodes.length / 2;
  for (const { run, gpus, remarks } of partial) {
    remarks.push({
      status: usual ? 'warn' : 'inconclusive',
      kind: 'unchecked',
      message: `only ${gpus.length} of its ${run.visibleDevices} GPUs checked, because of --device`,
      advice: usual ? undefined : 'Check the whole node again.',
    });
  }
}

/** A cluster may well be mixed, so a rare kind is only a warning, and none where a spec has accepted it. */
function markRareKinds(groups: Group[]): void {
  const real = groups.filter(({ gpus }) => !gpus.members[0]!.device.emulated);
  const all = (real.length > 0 ? real : groups).flatMap(({ gpus }) => gpus.members);
  const kinds = [...groupBy(all, ({ device }) => deviceKind(device)).values()].map((gpus) => ({
    name: gpus[0]!.device.name,
    byNode: groupBy(gpus, ({ node }) => node),
  }));
  const usual = kinds.toSorted((a, b) => b.byNode.size - a.byNode.size)[0];
  const total = sumOf(groups, ({ nodes }) => nodes.members.length);
  for (const { byNode } of kinds) {
    const { size } = byNode;
    if (size > usual!.byNode.size / 2 || (size > RARE.nodes && size >= RARE.share * total)) continue;
    for (const [node, gpus] of byNode) {
      if (gpus.every(({ statuses }) => statuses.get('spec.model') === 'pass')) continue;
      const { name, arch } = gpus[0]!.device;
      const own = name === usual!.name ? `${name} (${arch})` : name;
      node.remarks.push({
        status: 'warn',
        kind: 'rare-kind',
        message: `has ${formatCount(gpus.length, 'GPU')} of a rare kind, ${own}; ${usual!.byNode.size} of ${total} nodes have ${usual!.name}`,
        advice:
          'Its GPUs have few or none to be compared with. If it is meant to differ, give it a kind in a spec.',
      });
    }
  }
}

/** No two GPUs have one UUID, so one of two nodes that report it may never have been checked. */
function markSharedUuids(names: Map<NodeDigest, string>): void {
  const owners = new Map<string, NodeDigest[]>();
  for (const node of names.keys()) {
    for (const [uuid, gpus] of groupBy(node.gpus, ({ device }) => device.uuid ?? '')) {
      // One that repeats within a node, as AMD's can, names no single GPU. Every emulator gives the same ones.
      if (gpus.length > 1 || gpus[0]!.device.emulated || NO_UUID.test(uuid)) continue;
      getOrCreate(owners, uuid, () => []).push(node);
    }
  }
  for (const [uuid, nodes] of owners) {
    if (nodes.length === 1) continue;
    const sharers = [...new Set(nodes.map((node) => names.get(node)!))];
    if (sharers.length === 1) continue;
    const list = sharers.length > MAX_NAMED ? formatList(sharers, MAX_NAMED) : compressNodes(sharers);
    for (const { gpus } of nodes) {
      gpus
        .find(({ device }) => device.uuid === uuid)!
        .remarks.push({
          status: 'inconclusive',
          kind: 'duplicate',
          subject: 'UUID',
          message: `its UUID is in the reports of ${list}`,
          advice:
            'One machine may have reported under several names, or a GPU has moved since. Check each of them again.',
        });
    }
  }
}

/** `names` has each node that left a report. Two reports of one node have the same name in it. */
export function markOddNodes(names: Map<NodeDigest, string>, groups: Group[]): void {
  const nodes = [...names.keys()];
  markDates(nodes);
  markLeftOutGpus(nodes);
  markRareKinds(groups);
  markSharedUuids(names);
  markVersions('tool', nodes, ({ run: { tool } }) => tool && `${tool.name} ${tool.version}`);
}
