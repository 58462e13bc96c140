import type { CheckContext } from '@gpu/check';
import { distinct } from '@gpu/core';
import { GpuError, safeKernelMs } from '@gpu/hip-native';
import { dealsInTurn, deviceTopology, type Topology } from '@gpu/occupancy/device';
import { Hold } from '../hold/hold.js';
import { planHold, type HoldPlan } from '../hold/plan.js';
import { mostChosenSafely } from '../hold/pools.js';
import { holdRequest } from '../hold/request.js';
import { SOME_SHARED_BYTES, visitUnits } from '../hold/visit.js';

/** One hold, and the ids of the units that other kernels got onto. */
export interface Trial {
  readonly count: number;
  /** It is empty where the dispatcher placed the blocks. */
  readonly chosen: readonly number[];
  readonly held: readonly number[];
  readonly withShared: readonly number[];
  readonly withoutShared: readonly number[];
  readonly afterwards: readonly number[];
  /** Why the ids prove nothing: the blocks never all arrived, the lease ran out, or the driver moved them. */
  readonly disturbance?: 'not-resident' | 'expired' | 'moved';
}

export interface Exclusion extends Pick<HoldPlan, 'sharedBytes' | 'blocksPerUnit' | 'leftoverBytes'> {
  /** It is not looked for on a device that is certainly one pool. */
  readonly topology?: Required<Topology>;
  /** There are none where the blocks would not fill a unit, or where every hold would fill a pool. */
  readonly trials: readonly Trial[];
}

async function runTrial({ device, timeoutMs }: CheckContext, plan: HoldPlan): Promise<Trial> {
  const wait = { timeoutMs };
  const asked = { count: plan.units, chosen: distinct(plan.chosen) };
  await using hold = await Hold.start(device, plan, wait).catch((error: unknown) => {
    if (error instanceof GpuError && error.code === 'timeout') return undefined;
    throw error;
  });
  if (!hold)
    return {
      ...asked,
      held: [],
      withShared: [],
      withoutShared: [],
      afterwards: [],
      disturbance: 'not-resident',
    };
  const held = hold.units;
  const withShared = await visitUnits(device, { sharedBytes: SOME_SHARED_BYTES, held }, wait);
  const withoutShared = await visitUnits(device, { sharedBytes: 0, held }, wait);
  const { expired, moved } = await hold.release();
  const afterwards = await visitUnits(device, { sharedBytes: SOME_SHARED_BYTES }, wait);
  const disturbance = moved ? 'moved' : expired ? 'expired' : undefined;
  return { ...asked, held, withShared, withoutShared, afterwards, disturbance };
}

export async function measureExclusion(context: CheckContext): Promise<Exclusion> {
  const { device, info, timeoutMs } = context;
  // The blocks may wait this long to become resident, and then stay for as long again.
  const limitMs = Math.min(timeoutMs / 3, safeKernelMs(info) / 2);
  const planFor = (units: number): Promise<HoldPlan> =>
    planHold(device, holdRequest({ units, leaseMs: limitMs, readyTimeoutMs: limitMs }), { timeoutMs });
  const { sharedBytes, blocksPerUnit, leftoverBytes } = await planFor(0);
  const topology = dealsInTurn(info) ? await deviceTopology(device, { timeoutMs }) : undefined;
  const most = topology ? mostChosenSafely(topology.pools) : info.units - 1;
  const fillsUnit = blocksPerUnit > 0 && leftoverBytes < SOME_SHARED_BYTES;
  const allFound = !topology || topology.units.length === info.units;
  const counts = distinct([1, Math.floor(info.units / 2), most]).filter(
    (count) => count > 0 && count <= most,
  );

  const trials: Trial[] = [];
  for (const count of fillsUnit && allFound ? counts : []) {
    trials.push(await runTrial(context, await planFor(count)));
    // A larger hold would only wait as long again.
    if (trials.at(-1)!.disturbance) break;
  }
  return { sharedBytes, blocksPerUnit, leftoverBytes, topology, trials };
}
