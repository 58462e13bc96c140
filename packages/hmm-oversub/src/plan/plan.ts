import { asSentence, formatCount, formatSize, InputError, invalid, roundDown, roundUp } from '@gpu/core';
import { modeNames, safeKernelMs } from '@gpu/hip-native';
import { KiB, MiB, PAGE_BYTES } from '../sizes.js';
import { deviceBytesOf, directLayout, stagedLayout, type Layout } from '../staging/layout.js';
import { LARGEST_WORKER_BYTES, type Workload } from '../workload.js';
import { spendable, tightest, type HostLimit } from './host-memory.js';
import { managedBan, pagingObstacle, SHARED_MEMORY } from './paging.js';
import { busyBytes, spendableOnDevice, type Survey } from './survey.js';

/** What a run will allocate, and why that is safe. Sizes are of all workers together, unless they say otherwise. */
export interface Plan {
  readonly workload: Workload;
  /** @internal The machine that the plan was made for. */
  readonly survey: Survey;
  readonly totalBytes: number;
  /** The working set over the budget, or over device memory where there is no budget. */
  readonly ratio: number;
  /** Where each worker's share is. With managed memory the driver decides, and this is what would fit. */
  readonly layout: Layout;
  /** The device memory for data and staging slots, without the contexts. */
  readonly deviceBytes: number;
  /** All the host memory that it needs, including that of the workers that have yet to start. */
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

const LEAST_ROOM_BYTES = 64 * KiB;
/** Each worker's pinned buffers for small copies, and its heap's growth. */
const WORKER_SLACK_BYTES = 32 * MiB;

/** Throws if the managed strategy cannot run. If it can run but will not page, this gives the warning. */
function refuseManaged(
  { allowManaged, advise, prefetch }: Workload,
  { info, wsl }: Survey,
  overflows: boolean,
): string[] {
  const ban = managedBan(info, allowManaged);
  if (ban) throw new InputError('managed-not-allowed', asSentence(ban));
  const obstacle = pagingObstacle(info, wsl);
  if (!obstacle || obstacle.kind === 'shared-memory') return [];
  // A driver that does not page still gives managed memory that fits, but takes no hints about it.
  const fits =
    !overflows &&
    (obstacle.kind === 'architecture' || (obstacle.kind === 'no-paging' && !advise && !prefetch));
  if (obstacle.kind === 'xnack' || fits) return [asSentence(obstacle.reason)];
  throw new InputError('cannot-oversubscribe', `${asSentence(obstacle.reason)} ${obstacle.advice}`);
}

function warningsOf({ strategy, workers, access }: Workload, survey: Survey): string[] {
  const { info } = survey;
  const managed = strategy === 'managed';
  const watchdog = safeKernelMs(info) < Infinity;
  const usedBytes = busyBytes(survey);
  return [
    info.capabilities.integrated && `${asSentence(SHARED_MEMORY.reason)} ${SHARED_MEMORY.advice}`,
    info.privateToProcess &&
      workers > 1 &&
      'Each worker has a device of its own, so none competes with another, and the peak is their sum, up to one device.',
    managed && !info.managedCannotHang && 'Oversubscribed managed memory can hang a GPU until it is reset.',
    watchdog &&
      strategy !== 'staged' &&
      "Launches are kept short because of the display's watchdog, which may lower the throughput.",
    watchdog &&
      managed &&
      access !== 'sequential' &&
      `With ${access} access, page faults can make even a short launch outlast the watchdog, which ends the run.`,
    usedBytes &&
      `${formatSize(usedBytes)} of device memory is already in use, so another program may be running.`,
  ].filter((warning) => typeof warning === 'string');
}

function notesOf({ strategy, budgetBytes }: Workload, { info }: Survey, layout: Layout): string[] {
  const modes = modeNames(info);
  return [
    modes.length > 0 && `The figures hold for the GPU as it is set up here: ${modes.join(', ')}.`,
    layout.overflowBytes === 0 && 'The working set fits on the device, so nothing overflows.',
    strategy === 'managed' &&
      budgetBytes !== undefined &&
      'Worker 0 keeps to the budget by taking the rest of device memory with a plain allocation.',
  ].filter((note) => typeof note === 'string');
}

/** The device memory that each worker may fill. */
function roomOfWorker({ workers, budgetBytes }: Workload, { freeDeviceBytes, context }: Survey): number {
  const usable = Math.max(0, spendableOnDevice(freeDeviceBytes) - (workers - 1) * context.deviceBytes);
  const room = roundDown((budgetBytes ?? usable) / workers, PAGE_BYTES);
  const have =
    `${formatSize(freeDeviceBytes)} of device memory is free, which leaves ${formatSize(usable)} after ` +
    `a margin and the contexts of ${formatCount(workers, 'worker')} (${formatSize(context.deviceBytes)} each).`;
  if (budgetBytes !== undefined && budgetBytes > usable) {
    throw new InputError('not-enough-device-memory', `The budget is ${formatSize(budgetBytes)}, but ${have}`);
  }
  if (room < LEAST_ROOM_BYTES) {
    throw new InputError(
      'not-enough-device-memory',
      `Each worker needs ${formatSize(LEAST_ROOM_BYTES)} of the device, and would get ${formatSize(room)}. ${have}`,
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

/** Says that one process may pin `bytes`, or throws with the numbers. */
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
  return Math.max(PAGE_BYTES, roundDown(Math.min(256 * MiB, roomBytes / 2, onHost / 4), PAGE_BYTES));
}

/** Decides what each worker allocates. It throws an `InputError` with the numbers if that is not safe. */
export function makePlan(workload: Workload, survey: Survey): Plan {
  const { strategy, workers, budgetBytes } = workload;
  const { info, context } = survey;
  const managed = strategy === 'managed';
  const baseBytes = budgetBytes ?? info.memoryBytes;
  const workerBytes = roundUp((workload.sizeBytes ?? workload.ratio! * baseBytes) / workers, PAGE_BYTES);
  const totalBytes = workerBytes * workers;
  const pagingWarnings = managed ? refuseManaged(workload, survey, totalBytes > baseBytes) : [];
  if (strategy === 'zero-copy' && !info.capabilities.mappedMemory) {
    throw new InputError(
      'cannot-oversubscribe',
      'The device cannot map host memory. Use the staged strategy.',
    );
  }
  if (workers > 1 && info.singleProcess) {
    throw new InputError(
      'invalid-argument',
      `The GPU is in exclusive-process mode, so ${workers} workers cannot share it. Use one worker, or run under MPS.`,
    );
  }

  const room = roomOfWorker(workload, survey);
  const layout = (strategy === 'staged' ? stagedLayout : directLayout)(workerBytes, room);
  const deviceBytes = deviceBytesOf(layout) * workers;
  const pinnedBytes = managed ? 0 : layout.overflowBytes * workers;
  // A driver may keep every managed page on the host, and the host's verification brings them there.
  const dataBytes =
    managed || info.memoryFromHost ? totalBytes + deviceBytes - layout.residentBytes * workers : pinnedBytes;
  const paddingBytes =
    managed && budgetBytes && info.capabilities.integrated ? survey.freeDeviceBytes - budgetBytes : 0;
  const processBytes = (workers - 1) * context.hostBytes + workers * WORKER_SLACK_BYTES;
  const hostBytes = dataBytes + paddingBytes + processBytes;
  const parts = `${formatSize(dataBytes + paddingBytes)} of data, ${formatSize(processBytes)} for the processes, beyond what the first worker already has`;

  const safety = [
    `It fills ${managed ? 'about ' : ''}${formatSize(deviceBytes)} of the ${formatSize(survey.freeDeviceBytes)} ` +
      'that is free on the device, which leaves room for every context.',
    fitOnHost(hostBytes, parts, survey.host, workload.hostLimitBytes),
    ...(pinnedBytes > 0 ? [fitPinned(layout.overflowBytes, survey.pinned)] : []),
    ...(managed ? [] : ['It uses plain and pinned allocations only, so the driver pages nothing.']),
  ];
  if (workerBytes > LARGEST_WORKER_BYTES) {
    throw invalid("a worker's share", `at most ${formatSize(LARGEST_WORKER_BYTES)}`, formatSize(workerBytes));
  }
  return {
    workload,
    survey,
    totalBytes,
    ratio: totalBytes / baseBytes,
    layout,
    deviceBytes,
    hostBytes,
    pinnedBytes,
    linkCopyBytes: linkCopyBytesOf(workload, survey, room * workers),
    safety,
    notes: notesOf(workload, survey, layout),
    warnings: [...pagingWarnings, ...warningsOf(workload, survey)],
  };
}

/** The bytes of all workers together that do not stay on the device. */
export function overflowOf({ layout, workload }: Plan): number {
  return layout.overflowBytes * workload.workers;
}

/** Whether an error says that there is too little memory, and on which side. */
export function lackOf(error: unknown): 'host' | 'device' | undefined {
  if (!(error instanceof InputError)) return undefined;
  if (error.code === 'not-enough-device-memory') return 'device';
  return error.code === 'not-enough-host-memory' || error.code === 'pinned-limit' ? 'host' : undefined;
}

/** Like {@link makePlan}, but where there is too little memory, it returns the error. */
export function tryPlan(workload: Workload, survey: Survey): Plan | InputError {
  try {
    return makePlan(workload, survey);
  } catch (error) {
    if (lackOf(error)) return error as InputError;
    throw error;
  }
}
