import { getOrCreate } from '@gpu/core';
import { isComparable, isHealthy } from '@gpu/report';
import type { NodeDigest, Peers, Remark, Subject } from './like-devices.js';

type Lack = Pick<Remark, 'status' | 'message'>;

const SKIPPED: Lack = { status: 'fail', message: 'skipped' };

/** How a node was asked for less than the others, if that is why it has no result for a check. */
function askedLess(run: NodeDigest['run'], check: string, levels: Set<unknown>): string | undefined {
  if (check === 'node.devices' && run.expectedDevices === undefined) return 'without --expect-devices';
  if (check.startsWith('spec.')) return 'for want of a spec that asks it';
  if (run.only || levels.has(run.level)) return undefined;
  return run.level ? `at the level ${run.level}` : 'by a release with no levels';
}

function unchecked(run: NodeDigest['run'], check: string, levels: Set<unknown>): Lack {
  if (run.skip?.some((prefix) => check.startsWith(prefix))) {
    return { status: 'inconclusive', message: 'not run because of --skip' };
  }
  const why = askedLess(run, check, levels);
  return why ? { status: 'warn', message: `not run ${why}` } : { status: 'fail', message: 'not run' };
}

/**
 * A GPU or a node that skips what its like pass lacks something, and has not been shown to be healthy. One that was
 * only asked for less than they were gets a warning. With one spec for all, it is the spec that asks less of a kind.
 */
export function markUnchecked({ things, members }: Peers, bySpec: boolean): void {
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
    if (count < members.length / 2 || (bySpec && check.startsWith('spec.'))) continue;
    for (const member of members) {
      const status = member.statuses.get(check);
      if (status !== undefined && status !== 'skip') continue;
      const { run } = nodeOf(member);
      if (!isComparable(run, check)) continue;
      const lack = status ? SKIPPED : unchecked(run, check, levels);
      const message = `${lack.message}; ${count} of ${members.length} like ${things} pass it`;
      member.remarks.push({ status: lack.status, kind: 'unchecked', check, message });
    }
  }
}

/** Whether any check was run on a GPU. Meeting a spec is no check. */
export function wasChecked(statuses: Subject['statuses']): boolean {
  return [...statuses].some(([check, status]) => status !== 'skip' && !check.startsWith('spec.'));
}
