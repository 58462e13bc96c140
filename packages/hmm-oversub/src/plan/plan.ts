import { formatCount, formatSize, InputError, invalid } from '@gpu/report';
import { GiB, KiB, MiB, pageBytes, roundDown, roundUp } from '../sizes.js';
import { deviceBytesOf, directLayout, stagedLayout, type Layout } from '../staging/layout.js';
import { largestWorkerBytes, type Workload } from '../workload.js';
import { spendable, tightest, type HostLimit } from './host-memory.js';
import { managedBan, pagingObstacle, sharedMemoryMeaning } from './paging.js';
import { spendableOnDevice, type Survey } from './survey.js';

/** What a run will allocate, and why that is safe. Sizes are of all workers together, unless they say otherwise. */
export interface Plan {
  readonly workload: Workload;
  /** @internal */
  readonly survey: Survey;
  readonly totalBytes: number;
  /** The working set over the budget, or over device memory where there is no budget. */
  readonly ratio: number;
  /** Of each worker. With managed memory the driver decides, and this is what would fit. */
  readonly layout: Layout;
  /** Data and staging slots, without the contexts. */
  readonly deviceBytes: number;
  /** Everything, the contexts of workers yet to start too. */
  readonly hostBytes: number;
  readonly pinnedBytes: number;
  /** @internal The link is measured first, with two buffers of this size on each side, which are freed again. */
  readonly linkCopyBytes: number;
  /** The sums that show that it fits, in words. */
  readonly safety: string[];
  /** What else to know about this run. */
  readonly notes: string[];
  /** Reasons to doubt its figures, or to think twice. */
  readonly warnings: string[];
}

const leastRoomBytes = 64 * KiB;
/** Each worker's pinned buffers for small copies, and its heap's growth. */
const workerSlackBytes = 32 * MiB;

function refuseManaged(
  { allowManaged, advise, prefetch }: Workload,
  { info, wsl }: Survey,
  overflows: boolean,
): string[] {
  const ban = managedBan(info, allowManaged);
  if (ban) throw new InputError('managed-not-allowed', ban);
  const obstacle = pagingObstacle(info, wsl);
  if (!obstacle || obstacle.kind === 'shared-memory') return [];
  // A driver that does not page still gives managed memory that fits, but takes no hints about it.
  const fits =
    !overflows &&
    (obstacle.kind === 'architecture' || (obstacle.kind === 'no-paging' && !advise && !prefetch));
  if (obstacle.kind === 'xnack' || fits) {
    return [obstacle.reason];
  }
  throw new InputError('cannot-oversubscribe', `${obstacle.reason} ${obstacle.advice}`);
}

/** The device memory that each worker may fill. */
function roomOfWorker({ workers, budgetBytes }: Workload, { freeDeviceBytes, context }: Survey): number {
  const usable = Math.max(0, spendableOnDevice(freeDeviceBytes) - (workers - 1) * context.deviceBytes);
  const room = roundDown((budgetBytes ?? usable) / workers);
  const have =
    `${formatSize(freeDeviceBytes)} of device memory is free, which leaves ${formatSize(usable)} after ` +
    `a margin and the contexts of ${formatCount(workers, 'worker')} (${formatSize(context.deviceBytes)} each).`;
  if (budgetBytes !== undefined && budgetBytes > usable) {
    throw new InputError('not-enough-device-memory', `The budget is ${formatSize(budgetBytes)}, but ${have}`);
  }
  if (room < leastRoomBytes) {
    throw new InputError(
      'not-enough-device-memory',
      `Each worker needs ${formatSize(leastRoomBytes)} of the device, and would get ${formatSize(room)}. ${have}`,
    );
  }
  return room;
}

/** Says that `bytes` fit under a limit, or throws with the numbers. */
export function fitOnHost(bytes: number, parts: string, available: HostLimit, capBytes?: number): string {
  const limit = tightest([
    {
      bytes: spendable(available.bytes),
      source: `${formatSize(available.bytes)} is available by ${available.source}, less a margin`,
    },
    { bytes: capBytes ?? Infinity, source: 'the host limit that was given' },
  ]);
  const sum = `${formatSize(bytes)} of host memory (${parts})`;
  const most = `${formatSize(limit.bytes)} (${limit.source})`;
  if (bytes <= limit.bytes) return `It needs ${sum}, within ${most}.`;
  throw new InputError('not-enough-host-memory', `This needs ${sum}, but may take only ${most}.`);
}

/** The same for the memory that one process pins. */
export function fitPinned(bytes: number, limit: HostLimit | undefined): string {
  const need = `A process pins ${formatSize(bytes)}`;
  if (!limit) return `${need}, and no limit on locked memory applies to this driver.`;
  const most = `the ${formatSize(limit.bytes)} that ${limit.source} leaves`;
  if (bytes <= limit.bytes) return `${need}, within ${most}.`;
  throw new InputError('pinned-limit', `${need}, which is more than ${most}. Raise that limit.`);
}

/** Copies that are large enough to reach the link's ceiling, where the limits of the run allow them. */
function linkCopyBytesOf(
  { hostLimitBytes = Infinity }: Workload,
  { host, pinned }: Survey,
  roomBytes: number,
): number {
  const onHost = Math.min(spendable(host.bytes), hostLimitBytes, pinned?.bytes ?? Infinity);
  return Math.max(pageBytes, roundDown(Math.min(256 * MiB, roomBytes / 2, onHost / 4)));
}

/** Decides what each worker allocates. It throws an `InputError` with the numbers if that is not safe. */
export function makePlan(workload: Workload, survey: Survey): Plan {
  const { strategy, workers, budgetBytes } = workload;
  const { info, context } = survey;
  const managed = strategy === 'managed';
  const baseBytes = budgetBytes ?? info.memoryBytes;
  const workerBytes = roundUp((workload.sizeBytes ?? workload.ratio! * baseBytes) / workers);
  const totalBytes = workerBytes * workers;
  const warnings = managed ? refuseManaged(workload, survey, totalBytes > baseBytes) : [];
  if (strategy === 'zero-copy' && !info.capabilities.mappedMemory) {
    throw new InputError(
      'cannot-oversubscribe',
      'The device cannot map host memory. Use the staged strategy.',
    );
  }

  const room = roomOfWorker(workload, survey);
  const layout = (strategy === 'staged' ? stagedLayout : directLayout)(workerBytes, room);
  const deviceBytes = deviceBytesOf(layout) * workers;
  const pinnedBytes = managed ? 0 : layout.overflowBytes * workers;
  const sharesHost = info.capabilities.integrated || info.emulated;
  // A driver may keep every managed page on the host, and the host's verification brings them there.
  const dataBytes =
    managed || sharesHost ? totalBytes + deviceBytes - layout.residentBytes * workers : pinnedBytes;
  const ballastBytes =
    managed && budgetBytes && info.capabilities.integrated ? survey.freeDeviceBytes - budgetBytes : 0;
  const processBytes = (workers - 1) * context.hostBytes + workers * workerSlackBytes;
  const hostBytes = dataBytes + ballastBytes + processBytes;
  const parts = `${formatSize(dataBytes + ballastBytes)} of data, ${formatSize(processBytes)} for the processes, beyond what the first worker already has`;

  const safety = [
    `It fills ${managed ? 'about ' : ''}${formatSize(deviceBytes)} of the ${formatSize(survey.freeDeviceBytes)} ` +
      'that is free on the device, which leaves room for every context.',
    fitOnHost(hostBytes, parts, survey.host, workload.hostLimitBytes),
    ...(pinnedBytes > 0 ? [fitPinned(layout.overflowBytes, survey.pinned)] : []),
    ...(managed ? [] : ['It uses plain and pinned allocations only, so the driver pages nothing.']),
  ];
  if (workerBytes > largestWorkerBytes) {
    throw invalid("a worker's share", `at most ${formatSize(largestWorkerBytes)}`, formatSize(workerBytes));
  }
  const notes: string[] = [];
  if (info.capabilities.integrated) warnings.push(sharedMemoryMeaning);
  if (layout.overflowBytes === 0) notes.push('The working set fits on the device, so nothing overflows.');
  if (managed && budgetBytes !== undefined) {
    notes.push('Worker 0 keeps to the budget by taking the rest of device memory with a plain allocation.');
  }
  if (info.emulated && workers > 1) {
    warnings.push(
      'Each worker has an emulated device of its own, so none competes with another, and the peak is their sum, up to one device.',
    );
  }
  if (managed && !info.emulated)
    warnings.push('Oversubscribed managed memory can hang a GPU until it is reset.');
  const takenBytes = info.memoryBytes - survey.freeDeviceBytes;
  if (takenBytes > 2 * GiB) {
    warnings.push(
      `${formatSize(takenBytes)} of device memory is already in use, so another program may be running.`,
    );
  }
  const ratio = totalBytes / baseBytes;
  return {
    workload,
    survey,
    totalBytes,
    ratio,
    layout,
    deviceBytes,
    hostBytes,
    pinnedBytes,
    linkCopyBytes: linkCopyBytesOf(workload, survey, room * workers),
    safety,
    notes,
    warnings,
  };
}
