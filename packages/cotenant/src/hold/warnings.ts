/** What users are told about a hold that goes ahead all the same. */
import { formatCount } from '@gpu/core';
import { warn } from '@gpu/hip-native';
import { formatPlacement, type Placement } from './placement.js';
import { mostChosenSafely, type Pools } from './pools.js';
import type { HoldRequest } from './request.js';

/** Keeps warnings for a stored result, and passes each on the first time that it comes. */
export class Warnings {
  readonly all: string[] = [];

  constructor(private readonly tell: (message: string) => void = warn) {}

  readonly add = (message: string): void => {
    if (this.all.includes(message)) return;
    this.all.push(message);
    this.tell(message);
  };
}

export function stallWarning({ units, placement, maxOccupancy }: HoldRequest, pools: Pools = []): string {
  const where = pools.length > 1 ? ' in some shader engine' : '';
  const hold = `a hold on ${formatCount(units, 'unit')} (${formatPlacement(placement)})`;
  const why =
    maxOccupancy > 1
      ? 'A kernel that needs more shared memory than the hold leaves on a unit would wait for it.'
      : `Blocks are sent to each engine in turn, and wait there until it has room. At most ${mostChosenSafely(pools)} units can be held with a free one in every engine.`;
  return `The program may stall: ${hold} can leave no free unit${where}. ${why}`;
}

export const PUT_BACK =
  'The driver moved the hold onto a whole shader engine, which stalls the program. So the hold left for a moment, and went back to its first units.';

export function lostPlacementWarning(placement: Placement): string {
  return `The placement (${formatPlacement(placement)}) was lost: the driver moved the hold to other units, as it may when any process makes a queue.`;
}

export const UNDER_MPS =
  "This GPU is under MPS, so other processes' kernels can run on the free units, and MPS may keep the program off some of them.";

export function roundingWarning(requested: number, taken: number): string {
  return `The driver offers no partition that lacks just ${formatCount(requested, 'unit')}, so it lacks ${taken}.`;
}

export const GREEN_LIMITS =
  "The program failed in a partition. A green context refuses a thread's own default stream, and a cooperative grid or a cluster that needs more units than it has. A hold refuses none of those.";
