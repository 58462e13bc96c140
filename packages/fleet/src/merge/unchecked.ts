import { getOrCreate } from '@gpu/core';
import { isComparable, isHealthy } from '@gpu/report';
import type { NodeDigest, Peers, Subject } from './like-devices.js';

/** How a node was asked for less than the others, if that is why it has no result for a check. */
function askedLess(run: NodeDigest['run'], check: string, levels: Set<unknown>): string | undefined {
  if (run.skip?.some((prefix) => check.startsWith(prefix))) return 'because of --skip';
  if (check === 'node.devices' && run.expectedDevices === undefined) return 'without --expect-devices';
  if (check.startsWith('spec.')) return 'for want of a spec that asks it';
  if (run.only || levels.has(run.level)) return undefined;
  return run.level ? `at the level ${run.level}` : 'by a release with no levels';
}

/**
 * A GPU or a node that skips what its like pass lacks something, and has not been shown to be healthy. One that was
 * only asked for less than they were gets a warning.
 */
export function markUnchecked({ things, members }: Peers): void {
  const nodeOf = (member: Peers['members'][0]): NodeDigest => ('node' in member ? member.node : member);
  const passes = new Map<string, { count: number; levels: Set<string | undefined> }>();
  for (const member of members) {
    for (const [check, status] of member.statuses) {
      if (!isHealthy(status)) continue;
      const passed = getOrCreate(passes, check, () => ({ count: 0, levels: new Set<string | undefined>() }));
      passed.count++;
      passed.levels.add(nodeOf(member).run.level);
    }
  }
  for (const [check, { count, levels }] of passes) {
    if (count < members.length / 2) continue;
    for (const member of members) {
      const status = member.statuses.get(check);
      if (status !== undefined && status !== 'skip') continue;
      const { run } = nodeOf(member);
      if (!isComparable(run, check)) continue;
      const why = !status && askedLess(run, check, levels);
      const message = `${status ? 'skipped' : 'not run'}${why ? ` ${why}` : ''}; ${count} of ${members.length} like ${things} pass it`;
      member.remarks.push({ status: why ? 'warn' : 'fail', kind: 'unchecked', check, message });
    }
  }
}

/** Whether any check was run on a GPU. Meeting a spec is no check. */
export function wasChecked(statuses: Subject['statuses']): boolean {
  return [...statuses].some(([check, status]) => status !== 'skip' && !check.startsWith('spec.'));
}
