/** What did not change on a node, though it did on most. A comparison of two reports cannot see that. */
import { groupBy, naturalOrder } from '@gpu/core';
import { ABOUT_NODE, formatTime, type Change, type Report } from '@gpu/report';
import { commonest } from '../merge/commonest.js';

/** What is kept of one report. */
export interface Versions {
  backend?: string;
  model?: string;
  startedAt?: string;
  of: Record<string, string | undefined>;
}

/** A node that has a report in both folders. */
export interface Upgrade {
  node: string;
  old: Versions;
  next: Versions;
}

export function versionsOf({ devices: [gpu], host, tool, startedAt }: Report): Versions {
  const of = {
    driver: gpu?.driverVersion,
    runtime: gpu?.runtimeVersion,
    kernel: host.kernel,
    'tool version': tool?.version,
  };
  return { backend: gpu?.backend, model: gpu?.name, startedAt, of };
}

function unchanged(what: string, value: string): Change {
  return { effect: 'change', kind: 'setup', where: ABOUT_NODE, what, old: value, new: value };
}

/** The nodes whose new file is their old one, where at least half of the nodes were checked again. */
function notRechecked(upgrades: Upgrade[]): [string, Change][] {
  const stale = upgrades.filter(({ old, next }) => old.startedAt && old.startedAt === next.startedAt);
  if (stale.length > upgrades.length / 2) return [];
  return stale.map(({ node, old }) => [
    node,
    {
      ...unchanged('report', `of ${formatTime(old.startedAt!)}`),
      effect: 'inconclusive',
      detail: 'the node was not checked again',
      advice: 'Delete its file from the new folder, and check it again.',
    },
  ]);
}

/** The nodes that kept their version of something, where some moved past it to one that at least half now have. */
function missed(upgrades: Upgrade[], what: string): [string, Change][] {
  const known = upgrades.flatMap(({ node, old, next }) => {
    const [from, to] = [old.of[what], next.of[what]];
    return from && to ? { node, from, to } : [];
  });
  const moved = known.filter(({ from, to }) => from !== to);
  if (moved.length === 0) return [];
  const target = commonest(moved.map(({ to }) => to)).value;
  const arrived = known.filter(({ to }) => to === target).length;
  if (arrived < known.length / 2) return [];
  // A fleet may also go back to an older version.
  const sides = new Set(
    moved.flatMap(({ from, to }) => (to === target ? naturalOrder(from, target) > 0 : [])),
  );
  return known
    .filter(({ from, to }) => from === to && to !== target && sides.has(naturalOrder(to, target) > 0))
    .map(({ node, to }) => [
      node,
      {
        ...unchanged(what, to),
        detail: `missed the upgrade: ${arrived} of ${known.length} nodes now have ${target}`,
        advice: 'Upgrade the node, reboot it, and check it again.',
      },
    ]);
}

/** Each node that was left behind, with a change that says how. A site upgrades one vendor's nodes, or one model's. */
export function leftBehind(upgrades: Upgrade[]): [node: string, Change][] {
  const behind = (['model', 'backend'] as const)
    .flatMap((trait) => [...groupBy(upgrades, ({ next }) => next[trait]).values()])
    .flatMap((like) => Object.keys(like[0]!.next.of).flatMap((what) => missed(like, what)));
  const once = new Map(behind.map((found) => [`${found[0]}\n${found[1].what}`, found]));
  return [...notRechecked(upgrades), ...once.values()];
}
