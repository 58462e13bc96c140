import { naturalOrder, compressNodes, formatCount, getOrCreate, InputError } from '@gpu/core';
import {
  ABOUT_NODE,
  compareReports,
  comparisonOf,
  exitStatus,
  type Change,
  type CompareOptions,
  type Comparison,
  type Report,
} from '@gpu/report';
import { readEntry } from '../folder.js';
import { readNodes, setupOf, type NodeEntry } from '../nodes.js';
import { leftBehind, versionsOf, type Upgrade } from './left-behind.js';

const EFFECT_OF_NEW_NODE = { 0: 'change', 1: 'regression', 3: 'regression', 4: 'inconclusive' } as const;

/** For a node that has a report in only one of the folders. */
function cameOrWent(next: Report | undefined, problem: string | undefined): Change {
  const effect = next ? EFFECT_OF_NEW_NODE[exitStatus(next)] : 'regression';
  const state = { change: 'present', regression: 'failing', inconclusive: 'inconclusive' }[effect];
  const [old, now] = next ? ['absent', state] : ['present', 'absent'];
  return { effect, kind: 'verdict', where: ABOUT_NODE, what: 'report', old, new: now, detail: problem };
}

async function nodesOf(folder: string): Promise<Map<string, NodeEntry<true>>> {
  const { nodes } = await readNodes(folder, [], () => true as const);
  return new Map(nodes.map((node) => [node.name, node]));
}

export async function compareFolders(
  old: string,
  next: string,
  options: CompareOptions = {},
): Promise<Comparison> {
  const [before, after] = [await nodesOf(old), await nodesOf(next)];
  const baseline = [...before.values()];
  if (!baseline.some(({ digest }) => digest)) {
    throw new InputError('no-reports', `${old} holds no report to compare with: ${baseline[0]!.problem}`);
  }
  const alike = new Map<string, { change: Change; nodes: Set<string>; places: Set<string> }>();
  const notes = new Map<string, string[]>();
  let [compared, sameKindOfDevice] = [0, true];
  const note = (text: string, node: string): unknown => getOrCreate(notes, text, () => []).push(node);
  const add = (node: string, change: Change): void => {
    const ofAnyGpu = change.kind === 'setup' && change.effect === 'change';
    const key = JSON.stringify(ofAnyGpu ? { ...change, where: '', device: undefined } : change);
    const entry = getOrCreate(alike, key, () => ({
      change,
      nodes: new Set<string>(),
      places: new Set<string>(),
    }));
    entry.nodes.add(node);
    entry.places.add(change.where);
  };

  const nodes: Comparison['nodes'] = [];
  const upgrades: Upgrade[] = [];
  for (const name of [...new Set([...before.keys(), ...after.keys()])].sort(naturalOrder)) {
    const sides = [[old, before.get(name)] as const, [next, after.get(name)] as const];
    const [oldReport, newReport] = await Promise.all(
      sides.map(async ([folder, node]) => node?.digest && (await readEntry(folder, node.file!)).report),
    );
    nodes.push({ name, ...setupOf((newReport?.devices.length ? newReport : oldReport)?.devices ?? []) });
    if (oldReport && newReport) {
      upgrades.push({ node: name, old: versionsOf(oldReport), next: versionsOf(newReport) });
      const comparison = compareReports(oldReport, newReport, options);
      compared += comparison.compared;
      sameKindOfDevice &&= comparison.sameKindOfDevice;
      for (const text of comparison.notes) note(text, name);
      for (const change of comparison.changes) add(name, change);
    } else if (oldReport || newReport) {
      add(name, cameOrWent(newReport, after.get(name)?.problem ?? before.get(name)?.problem));
    } else {
      note('Neither folder has a readable report.', name);
    }
  }
  for (const [name, change] of leftBehind(upgrades)) add(name, change);
  return comparisonOf({
    old: `${old}, ${formatCount(before.size, 'node')}`,
    new: `${next}, ${formatCount(after.size, 'node')}`,
    sameKindOfDevice,
    compared,
    notes: [...notes].map(([text, nodes]) => `${compressNodes(nodes)}: ${text}`),
    changes: [...alike.values()].map(({ change, nodes, places }) => ({
      ...change,
      nodes: [...nodes],
      device: places.size > 1 ? undefined : change.device,
      where:
        compressNodes(nodes) + (places.size > 1 || change.where === ABOUT_NODE ? '' : ` ${change.where}`),
    })),
    nodes,
  });
}
