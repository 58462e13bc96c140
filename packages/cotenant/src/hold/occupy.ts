import { GpuError, type Device } from '@gpu/hip-native';
import { formatCount, invalid } from '@gpu/report';
import { Hold } from './hold.js';
import { planHold } from './plan.js';
import { holdRequest, requireRoom, type HoldOptions, type HoldRequest } from './request.js';

/** What {@link occupy} takes. */
export interface OccupyOptions extends HoldOptions {
  /** Gives up the wait for the blocks. It does not end a hold that has been returned. */
  readonly signal?: AbortSignal;
}

/** The holds of each GPU that keep whole units, and the last call to ask for one. */
const queues = new Map<string, { holds: Hold[]; last: Promise<unknown> }>();

async function take(
  device: Device,
  request: HoldRequest,
  others: readonly Hold[],
  signal?: AbortSignal,
): Promise<Hold> {
  const taken = new Set(others.flatMap((hold) => hold.units));
  requireRoom(request, device.info, 1, taken.size);
  const hold = await Hold.start(device, await planHold(device, request, { signal }, taken), { signal });
  if (request.maxOccupancy > 1 || hold.units.length === request.units) return hold;
  await hold.release();
  throw new GpuError(
    'unsupported',
    `The blocks for ${formatCount(request.units, 'unit')} landed on ${hold.units.length}, so they do not fill a unit.`,
    { remedy: '`gpu check --only cotenant` shows more.' },
  );
}

/**
 * Takes compute units away from everything else on the device, and resolves once every block is resident.
 *
 * Beside a hold, this thread's frees are put off, and loading code or a cooperative grid that no longer fits is
 * refused. So load the workload's kernels first.
 */
export async function occupy(device: Device, options: OccupyOptions): Promise<Hold> {
  if (typeof device?.createStream !== 'function') throw invalid('device', 'an open device', device);
  const request = holdRequest(options);
  const key = `${device.info.backend} ${device.info.index}`;
  const queue = queues.get(key) ?? { holds: [], last: Promise.resolve() };
  queues.set(key, queue);

  // One at a time, so that each knows what the others have taken.
  const turn = queue.last.then(async () => {
    queue.holds = queue.holds.filter((hold) => hold.active);
    const hold = await take(device, request, queue.holds, options.signal);
    if (request.maxOccupancy === 1) queue.holds.push(hold);
    return hold;
  });
  queue.last = turn.catch(() => {});
  return turn;
}
