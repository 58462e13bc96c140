import { compressNodes, formatCount, getOrCreate, InputError } from '@gpu/core';
import {
  ABOUT_NODE,
  compareReports,
  comparisonOf,
  exitStatus,
  type Change,
  type CompareOptions,
  type Comparison,
} from '@gpu/report';
import { readEntry } from '../folder.js';
import { readNodes, type NodeEntry } from '../nodes.js';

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
    const key = JSON.stringify({
      ...change,
      where: change.kind === 'setup' && change.effect === 'change' ? '' : change.where,
    });
    const entry = getOrCreate(alike, key, () => ({
      change,
      nodes: new Set<string>(),
      places: new Set<string>(),
    }));
    entry.nodes.add(node);
    entry.places.add(change.where);
  };

  for (const name of new Set([...before.keys(), ...after.keys()])) {
    const sides = [[old, before.get(name)] as const, [next, after.get(name)] as const];
    const [oldReport, newReport] = await Promise.all(
      sides.map(async ([folder, node]) => node?.digest && (await readEntry(folder, node.file!)).report),
    );
    if (oldReport && newReport) {
      const comparison = compareReports(oldReport, newReport, options);
      compared += comparison.compared;
      sameKindOfDevice &&= comparison.sameKindOfDevice;
      for (const text of comparison.notes) note(text, name);
      for (const change of comparison.changes) add(name, change);
    } else if (oldReport || newReport) {
      const broken = newReport && exitStatus(newReport) === 1;
      add(name, {
        effect: oldReport || broken ? 'regression' : 'change',
        kind: 'verdict',
        where: ABOUT_NODE,
        what: 'report',
        old: oldReport ? 'present' : 'absent',
        new: newReport ? (broken ? 'failing' : 'present') : 'absent',
        detail: after.get(name)?.problem ?? before.get(name)?.problem,
      });
    } else {
      note('Neither folder has a readable report.', name);
    }
  }
  return comparisonOf({
    old: `${old}, ${formatCount(before.size, 'node')}`,
    new: `${next}, ${formatCount(after.size, 'node')}`,
    sameKindOfDevice,
    compared,
    notes: [...notes].map(([text, nodes]) => `${compressNodes(nodes)}: ${text}`),
    changes: [...alike.values()].map(({ change, nodes, places }) => ({
      ...change,
      where:
        compressNodes(nodes) + (places.size > 1 || change.where === ABOUT_NODE ? '' : ` ${change.where}`),
    })),
  });
}
