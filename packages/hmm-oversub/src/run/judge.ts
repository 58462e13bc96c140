import type { Verdict } from '@gpu/check';
import { formatCount, formatNumber, formatSize } from '@gpu/core';
import { tableOf, type Evidence, type Measurement } from '@gpu/report';
import { overflowOf, type Plan } from '../plan/plan.js';
import { judgeFailure } from './judge-failure.js';
import { judgePaging } from './judge-paging.js';
import type { Observations } from './observations.js';

function hex(word: number): string {
  return `0x${word.toString(16).padStart(8, '0')}`;
}

export function bytesInfo(value: number): Measurement {
  return { value, kind: 'info', unit: 'bytes' };
}

function measurementsOf(plan: Plan, seen: Observations): Record<string, Measurement> {
  const { workload, totalBytes } = plan;
  const [first] = seen.damage;
  return {
    workers: { value: workload.workers, kind: 'info' },
    workingSet: bytesInfo(totalBytes),
    overflow: bytesInfo(overflowOf(plan)),
    ...(seen.peak && { peakOnDevice: bytesInfo(seen.peak.takenBytes) }),
    ...(seen.verified && { verifiedByHost: bytesInfo(seen.verified.hostBytes) }),
    ...((seen.verified || first) && {
      badWords: { value: seen.damage.reduce((sum, { badWords }) => sum + badWords, 0), kind: 'policy' },
    }),
    ...(first && {
      firstBadWorker: { value: first.worker, kind: 'info' },
      firstBadOffset: { value: first.firstBadOffset, kind: 'info' },
    }),
  };
}

function damageTable({ layout, workload }: Plan, { damage }: Observations): Evidence {
  const place = (offset: number): string =>
    workload.strategy === 'managed' ? 'managed' : offset < layout.residentBytes ? 'device' : 'pinned';
  const table = tableOf(damage, {
    Worker: ({ worker }) => worker,
    'Bad words': ({ badWords }) => badWords,
    'First at byte': ({ firstBadOffset }) => firstBadOffset,
    Memory: ({ firstBadOffset }) => place(firstBadOffset),
    Expected: ({ due }) => hex(due),
    Read: ({ seen, due }) => (seen === due ? 'right on a second read' : hex(seen)),
    Values: ({ pattern }) => pattern,
    'Found by': ({ foundBy }) => foundBy,
  });
  return { title: 'Wrong data', table };
}

function judgeDamage(plan: Plan, seen: Observations): Verdict {
  const first = seen.damage[0]!;
  const others = seen.damage.length > 1 ? `, as did ${formatCount(seen.damage.length - 1, 'other')}` : '';
  return {
    status: 'fail',
    summary: `worker ${first.worker} had ${formatCount(first.badWords, 'wrong word')}, the first at byte ${first.firstBadOffset}${others}`,
    expected: `Every word is what the passes make of it: ${hex(first.due)} at that byte.`,
    seen:
      first.seen === first.due
        ? `The ${first.foundBy} read another value there, though a second read by the host gave the right one.`
        : `It is ${hex(first.seen)}.`,
    advice: 'Do not trust this node with data. Look for ECC, PCIe (AER) and IOMMU errors in dmesg.',
    evidence: [damageTable(plan, seen)],
  };
}

function judgeIntact(plan: Plan, seen: Observations): Verdict {
  const { strategy, workers, budgetBytes } = plan.workload;
  const unpaged = strategy === 'managed' && judgePaging(plan, seen);
  if (unpaged) return unpaged;
  const base = budgetBytes === undefined ? 'device memory' : `a budget of ${formatSize(budgetBytes)}`;
  const who = workers > 1 ? ` in ${workers} workers` : '';
  return {
    status: 'pass',
    summary: `${formatSize(plan.totalBytes)}${who}, ${formatNumber(plan.ratio, 3)} × ${base}, came through intact`,
  };
}

/** The verdict on a run that was not interrupted. Wrong data fails, whatever else happened and on any device. */
export function judgeRun(plan: Plan, seen: Observations): Verdict {
  const measurements = measurementsOf(plan, seen);
  if (seen.damage.length > 0) return { ...judgeDamage(plan, seen), measurements };
  return { ...(seen.failure ? judgeFailure(plan, seen.failure) : judgeIntact(plan, seen)), measurements };
}
