import { formatCount, getOrCreate, invalid } from '@gpu/core';
import { GpuError, type Device } from '@gpu/hip-native';
import { knownTopology, stalledPools } from '@gpu/occupancy/device';
import { Hold } from './hold.js';
import { planHold, type HoldPlan } from './plan.js';
import { holdRequest, requireRoom, type HoldOptions, type HoldRequest } from './request.js';
import { returnResources, takeResources } from './resources.js';
import { lostPlacementWarning, MOVED_INTO_STALL, Warnings } from './warnings.js';

/** What {@link occupy} takes. */
export interface OccupyOptions extends HoldOptions {
  /** Gives up the wait for the blocks. It does not end a hold that has been returned. */
  readonly signal?: AbortSignal;
}

/** The holds of one GPU that keep whole units, and the last call to ask for one. */
interface GpuHolds {
  holds: Hold[];
  lastCall: Promise<unknown>;
}

const holdsByGpu = new Map<string, GpuHolds>();
const WATCH_MS = 100;

function unitsOf(holds: readonly Hold[]): Set<number> {
  return new Set(holds.flatMap((hold) => (hold.active ? hold.units : [])));
}

/** Makes the next hold's queue while the other holds are off the device, since a new queue may move their blocks. */
async function makeQueueBeside(holds: readonly Hold[], device: Device, signal?: AbortSignal): Promise<void> {
  if (holds.length === 0) return returnResources(device, await takeResources(device, { signal }));
  const earlier = holds.slice(0, -1);
  await holds.at(-1)!.whileOffDevice(
    () => makeQueueBeside(earlier, device, signal),
    () => unitsOf(earlier),
  );
}

/** Warns of a move while the hold lasts, since a program that the move has stalled never gets to the release. */
function watchForMoves(
  hold: Hold,
  { placement, pools, mayStall }: HoldPlan,
  gpu: GpuHolds,
  warnings: Warnings,
): void {
  const timer = setInterval(() => {
    if (!hold.active) return clearInterval(timer);
    if (!hold.moved) return;
    if (placement !== 'hardware') warnings.add(lostPlacementWarning(placement));
    if (!mayStall && stalledPools({ pools: [...pools] }, unitsOf(gpu.holds)).length > 0)
      warnings.add(MOVED_INTO_STALL);
  }, WATCH_MS).unref();
}

async function take(
  device: Device,
  request: HoldRequest,
  gpu: GpuHolds,
  { signal, onWarning }: OccupyOptions,
): Promise<Hold> {
  gpu.holds = gpu.holds.filter((hold) => hold.active);
  requireRoom(request, device.info, 1, unitsOf(gpu.holds).size);
  const topology = gpu.holds.length > 0 ? knownTopology(device) : undefined;
  if (topology && topology.pools.length > 1) {
    await makeQueueBeside(gpu.holds, device, signal);
    if (stalledPools(topology, unitsOf(gpu.holds)).length > 0) {
      const reason =
        'An earlier hold leaves a shader engine no free unit, so the blocks of another would wait for it.';
      throw new GpuError('would-deadlock', reason, {
        remedy: 'Release it, and ask for all the units in one hold.',
      });
    }
  }

  const plan = await planHold(device, request, { signal }, unitsOf(gpu.holds));
  const warnings = new Warnings(onWarning);
  plan.warnings.forEach(warnings.add);
  const hold = await Hold.start(device, plan, { signal });
  if (request.maxOccupancy > 1) return hold;
  if (hold.units.length !== request.units && !hold.moved) {
    await hold.release();
    throw new GpuError(
      'unsupported',
      `The blocks for ${formatCount(request.units, 'unit')} landed on ${hold.units.length}, so they do not fill a unit.`,
      { remedy: '`gpu check --only cotenant` shows more.' },
    );
  }
  gpu.holds.push(hold);
  if (plan.pools.length > 1) watchForMoves(hold, plan, gpu, warnings);
  return hold;
}

/**
 * Takes compute units away from everything else on the device, and resolves once every block is resident.
 *
 * Beside a hold, this thread's frees are put off, and loading code or a cooperative grid that no longer fits is
 * refused. On AMD a new stream may move the hold. So load the workload's kernels and make its streams first.
 */
export async function occupy(device: Device, options: OccupyOptions): Promise<Hold> {
  if (typeof device?.createStream !== 'function') throw invalid('device', 'an open device', device);
  const request = holdRequest(options);
  const key = `${device.info.backend} ${device.info.index}`;
  const gpu = getOrCreate(holdsByGpu, key, () => ({ holds: [], lastCall: Promise.resolve() }));

  // Holds are taken one at a time, so that each knows what the others have.
  const call = gpu.lastCall.then(() => take(device, request, gpu, options));
  gpu.lastCall = call.catch(() => {});
  return call;
}
