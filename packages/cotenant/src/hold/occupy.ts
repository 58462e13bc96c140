import { setTimeout as sleep } from 'node:timers/promises';
import { formatCount, getOrCreate, invalid, messageOf } from '@gpu/core';
import { GpuError, type Device } from '@gpu/hip-native';
import { knownTopology, stalledPools } from '@gpu/occupancy/device';
import { Hold } from './hold.js';
import { planHold, type HoldPlan } from './plan.js';
import { holdRequest, requireRoom, type HoldOptions, type HoldRequest } from './request.js';
import { returnResources, takeResources } from './resources.js';
import { lostPlacementWarning, PUT_BACK, Warnings } from './warnings.js';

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

/** Runs `work` with the holds off the device, and then puts each back on the units that it first had. */
function whileOffDevice(holds: readonly Hold[], work: () => Promise<void>): Promise<void> {
  if (holds.length === 0) return work();
  const earlier = holds.slice(0, -1);
  return holds.at(-1)!.whileOffDevice(
    () => whileOffDevice(earlier, work),
    () => unitsOf(earlier),
  );
}

/** Holds are taken and put back one call at a time, so that each call knows what the others have. */
function inTurn<T>(gpu: GpuHolds, work: () => Promise<T>): Promise<T> {
  const call = gpu.lastCall.then(work);
  gpu.lastCall = call.catch(() => {});
  return call;
}

/** Warns of a move while the hold lasts. If the move fills a pool, the program would stall, so the holds are put back. */
async function watchForMoves(
  hold: Hold,
  { placement, pools }: HoldPlan,
  gpu: GpuHolds,
  warnings: Warnings,
): Promise<void> {
  const makeRoom = async (): Promise<void> => {
    // A hold that was asked to fill a pool would fill it again.
    if (gpu.holds.some((one) => one.active && one.mayStall)) return;
    if (stalledPools({ pools: [...pools] }, unitsOf(gpu.holds)).length === 0) return;
    warnings.add(PUT_BACK);
    await whileOffDevice(gpu.holds, () => Promise.resolve());
  };

  for (; hold.active; await sleep(WATCH_MS, undefined, { ref: false })) {
    if (!hold.moved) continue;
    if (placement !== 'hardware') warnings.add(lostPlacementWarning(placement));
    await inTurn(gpu, makeRoom).catch((error: unknown) =>
      warnings.add(`The hold could not be put back. ${messageOf(error)}`),
    );
  }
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
    // A new queue may move blocks, so the next hold's is made while there are none.
    await whileOffDevice(gpu.holds, async () =>
      returnResources(device, await takeResources(device, { signal })),
    );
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
  if (plan.pools.length > 1) void watchForMoves(hold, plan, gpu, warnings);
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
  return inTurn(gpu, () => take(device, request, gpu, options));
}
