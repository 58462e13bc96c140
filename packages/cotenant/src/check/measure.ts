import type { CheckContext } from '@gpu/check';
import { Hold } from '../hold/hold.js';
import { distinct } from '../hold/placement.js';
import { planHold, type HoldPlan } from '../hold/plan.js';
import { holdRequest } from '../hold/request.js';
import { SOME_SHARED_BYTES, visitUnits } from '../hold/visit.js';

/** One hold, and the ids of the units that other kernels got onto. */
export interface Trial {
  readonly count: number;
  readonly held: readonly number[];
  readonly withShared: readonly number[];
  readonly withoutShared: readonly number[];
  readonly afterwards: readonly number[];
  /** The hold ended or was moved while the others ran. */
  readonly disturbed: boolean;
}

export interface Exclusion extends Pick<HoldPlan, 'sharedBytes' | 'blocksPerUnit' | 'leftoverBytes'> {
  /** None where the blocks would not fill a unit. */
  readonly trials: readonly Trial[];
}

async function runTrial({ device, timeoutMs }: CheckContext, plan: HoldPlan): Promise<Trial> {
  const wait = { timeoutMs };
  const visit = (sharedBytes: number, freeUnits: number): Promise<number[]> =>
    visitUnits(device, { sharedBytes, freeUnits }, wait);

  await using hold = await Hold.start(device, plan, wait);
  const held = hold.units;
  const withShared = await visit(SOME_SHARED_BYTES, device.info.units - held.length);
  const withoutShared = await visit(0, device.info.units - held.length);
  const { expired, moved } = await hold.release();
  const afterwards = await visit(SOME_SHARED_BYTES, device.info.units);
  return { count: plan.units, held, withShared, withoutShared, afterwards, disturbed: expired || moved };
}

export async function measureExclusion(context: CheckContext): Promise<Exclusion> {
  const { device, info, timeoutMs } = context;
  const plans: HoldPlan[] = [];
  for (const units of distinct([1, Math.floor(info.units / 2), info.units - 1])) {
    const request = holdRequest({ units, leaseMs: timeoutMs / 2, readyTimeoutMs: timeoutMs / 2 });
    plans.push(await planHold(device, request, { timeoutMs }));
  }
  const { sharedBytes, blocksPerUnit, leftoverBytes } = plans[0]!;
  const trials: Trial[] = [];
  if (blocksPerUnit > 0 && leftoverBytes < SOME_SHARED_BYTES) {
    for (const plan of plans) trials.push(await runTrial(context, plan));
  }
  return { sharedBytes, blocksPerUnit, leftoverBytes, trials };
}
