import type { Verdict } from '@gpu/check';
import { formatCount, formatNumber, formatSize, type Evidence, type Measurement } from '@gpu/report';
import { pagingObstacle } from '../plan/paging.js';
import type { Plan } from '../plan/plan.js';
import { MiB } from '../sizes.js';
import type { Observations } from './conduct.js';
import { describeFailure, type Failure } from './failure.js';

/** A pager keeps a little memory free, so this share of what could be resident counts as full. */
const fullShare = 0.9;
/** Below this share, the data has not moved at all. */
const emptyShare = 0.1;
/** A vendor's runtime takes a few MiB of the device by itself as a worker runs, which would pass for this little. */
const leastEvidenceBytes = 32 * MiB;

const adviceOnFailure: Record<Failure['kind'], string> = {
  crashed: "Look in dmesg for the OOM killer, and for the GPU driver's faults.",
  hung: "Look in dmesg for the GPU driver's messages. If the device is only slow, raise --timeout.",
  allocation:
    'Another program may have taken memory since the plan was made. Try again, or with less memory.',
  error: "Look in dmesg for the GPU driver's messages.",
};

function hex(word: number): string {
  return `0x${word.toString(16).padStart(8, '0')}`;
}

export function bytesInfo(value: number): Measurement {
  return { value, kind: 'info', unit: 'bytes' };
}

function measurementsOf(
  { workload, totalBytes, layout }: Plan,
  seen: Observations,
): Record<string, Measurement> {
  const [first] = seen.damage;
  return {
    workers: { value: workload.workers, kind: 'info' },
    workingSet: bytesInfo(totalBytes),
    overflow: bytesInfo(layout.overflowBytes * workload.workers),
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
  return {
    title: 'Wrong data',
    table: {
      columns: ['Worker', 'Bad words', 'First at byte', 'Memory', 'Due', 'Read', 'Values', 'Found by'],
      rows: damage.map(({ worker, badWords, firstBadOffset, due, seen, pattern, foundBy }) => [
        worker,
        badWords,
        firstBadOffset,
        place(firstBadOffset),
        hex(due),
        hex(seen),
        pattern,
        foundBy,
      ]),
    },
  };
}

/** Right data proves little if the runtime quietly kept it on the host. */
function judgePaging(
  plan: Plan,
  { freeBeforeBytes, takenBytes }: NonNullable<Observations['peak']>,
): Verdict | undefined {
  const { advise, workers } = plan.workload;
  const dueBytes = Math.min(freeBeforeBytes, advise ? plan.layout.residentBytes * workers : plan.totalBytes);
  const leastBytes = plan.survey.info.emulated ? 0 : leastEvidenceBytes * workers;
  if (dueBytes < leastBytes) {
    if (plan.layout.overflowBytes === 0) return undefined;
    return {
      status: 'inconclusive',
      summary: 'The data is right, but there was too little device memory to tell whether it filled.',
      expected: `Room for at least ${formatSize(leastBytes)} of managed pages on the device.`,
      seen: `There was room for ${formatSize(dueBytes)}.`,
      advice: 'Run it with a larger --budget or --scale, on a device that nothing else fills.',
    };
  }
  if (takenBytes >= fullShare * dueBytes) return undefined;
  const obstacle = pagingObstacle(plan.survey.info, plan.survey.wsl);
  const stayed = takenBytes < emptyShare * dueBytes;
  return {
    status: obstacle ? 'warn' : stayed ? 'fail' : 'inconclusive',
    summary: `The data is right, but ${stayed ? 'it stayed on the host' : 'device memory did not fill'}.`,
    expected: `Managed pages take at least ${formatSize(fullShare * dueBytes)} of the device at the barrier.`,
    seen: `They took ${formatSize(takenBytes)}.`,
    advice: obstacle
      ? `${obstacle.reason} ${obstacle.advice}`
      : stayed
        ? 'The runtime claims to page managed memory, and did not. Check that the GPU driver has HMM or UVM loaded.'
        : 'Another program may have freed device memory meanwhile. Run it again on an idle device.',
  };
}

/** The verdict on a run that was not interrupted. */
export function judgeRun(plan: Plan, seen: Observations): Verdict {
  const { strategy, workers, budgetBytes } = plan.workload;
  const measurements = measurementsOf(plan, seen);
  const [first] = seen.damage;
  if (first) {
    const others = seen.damage.length > 1 ? `, as did ${formatCount(seen.damage.length - 1, 'other')}` : '';
    return {
      status: 'fail',
      summary: `Worker ${first.worker} had ${formatCount(first.badWords, 'wrong word')}, the first at byte ${first.firstBadOffset}${others}.`,
      expected: `Every word is what the passes make of it: ${hex(first.due)} at that byte.`,
      seen:
        first.seen === first.due
          ? 'The device read another value there, though the host then read the right one.'
          : `It is ${hex(first.seen)}.`,
      advice: 'Do not trust this node with data. Look for ECC, PCIe (AER) and IOMMU errors in dmesg.',
      measurements,
      evidence: [damageTable(plan, seen)],
    };
  }
  if (seen.failure) {
    return {
      status: 'fail',
      summary: describeFailure(seen.failure).split('\n')[0]!,
      expected: 'Every worker allocates its share, finishes its passes and ends with status 0.',
      seen: describeFailure(seen.failure),
      advice: adviceOnFailure[seen.failure.kind],
      measurements,
    };
  }
  const unpaged = strategy === 'managed' && judgePaging(plan, seen.peak!);
  if (unpaged) return { ...unpaged, measurements };
  const base = budgetBytes === undefined ? 'device memory' : `a budget of ${formatSize(budgetBytes)}`;
  const who = workers > 1 ? ` in ${workers} workers` : '';
  return {
    status: 'pass',
    summary: `${formatSize(plan.totalBytes)}${who}, ${formatNumber(plan.ratio, 3)} × ${base}, came through intact.`,
    measurements,
  };
}
