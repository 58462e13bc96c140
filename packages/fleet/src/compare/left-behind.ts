/** What did not change on a node, though it did on most. A comparison of two reports cannot see that. */
import { groupBy } from '@gpu/core';
import { ABOUT_NODE, formatTime, type Change, type Report } from '@gpu/report';
import { commonest } from '../merge/commonest.js';

/** What is kept of one report. */
export interface Versions {
  backend?: string;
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
  return { backend: gpu?.backend, startedAt, of };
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

/** The nodes that kept their version of something, where some moved to another that most now have. */
function missed(upgrades: Upgrade[], what: string): [string, Change][] {
  const known = upgrades.filter(({ old, next }) => old.of[what] && next.of[what]);
  const moved = known.filter(({ old, next }) => old.of[what] !== next.of[what]);
  if (moved.length === 0) return [];
  const target = commonest(moved.map(({ next }) => next.of[what]!)).value;
  const arrived = known.filter(({ next }) => next.of[what] === target).length;
  if (arrived <= known.length / 2) return [];
  return known
    .filter(({ old, next }) => old.of[what] === next.of[what] && next.of[what] !== target)
    .map(({ node, old }) => [
      node,
      {
        ...unchanged(what, old.of[what]!),
        detail: `missed the upgrade: ${arrived} of ${known.length} nodes now have ${target}`,
        advice: 'Upgrade the node, reboot it, and check it again.',
      },
    ]);
}

/** Each node that was left behind, with a change that says how. Vendors' drivers are upgraded apart. */
export function leftBehind(upgrades: Upgrade[]): [node: string, Change][] {
  const byVendor = [...groupBy(upgrades, ({ next }) => next.backend).values()];
  return [
    ...notRechecked(upgrades),
    ...byVendor.flatMap((like) => Object.keys(like[0]!.next.of).flatMap((what) => missed(like, what))),
  ];
}
