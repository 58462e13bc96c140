// What is certain to fit on a device that deals blocks to its pools in turn. docs/amd-dispatch.md gives the rules.
import { requireInteger } from '@gpu/core';
import type { Device } from '@gpu/hip-native';
import { cooperativeLimit, estimatedUnits } from '../model/cooperative-units.js';
import { knownTopology, type Topology } from './topology.js';

/** How many units of a pool are not `taken`. */
export function freeIn(pool: readonly number[], taken: ReadonlySet<number>): number {
  return pool.filter((unit) => !taken.has(unit)).length;
}

/**
 * The largest grid that is certain to be resident at once, whichever die its queue starts on. `held` are units that
 * take no block, and `beside` is the size of another resident grid whose blocks have the same shape.
 */
export function residentGrid(
  { dies, pools }: Pick<Required<Topology>, 'dies' | 'pools'>,
  {
    blocksPerUnit,
    held = [],
    beside = 0,
  }: { blocksPerUnit: number; held?: Iterable<number>; beside?: number },
): number {
  requireInteger('blocksPerUnit', blocksPerUnit, 0, Number.MAX_SAFE_INTEGER);
  requireInteger('beside', beside, 0, Number.MAX_SAFE_INTEGER);
  const taken = new Set(held);
  const roomByDie = dies.map((die) => {
    const onDie = pools.filter(([unit]) => die.includes(unit!));
    const fewestUnits = Math.min(...onDie.map((pool) => freeIn(pool, taken)));
    // Where a grid does not divide evenly, any pool may be one of those that get a block more.
    const room = fewestUnits * blocksPerUnit - Math.ceil(beside / (dies.length * onDie.length));
    return Math.max(0, room) * onDie.length;
  });
  return dies.length === 0 ? 0 : dies.length * Math.min(...roomByDie);
}

/** The pools in which `held` leaves no unit free. If there is one, a launch may wait for as long as the hold lasts. */
export function stalledPools(
  { pools }: Pick<Required<Topology>, 'pools'>,
  held: Iterable<number>,
): number[][] {
  const taken = new Set(held);
  return pools.filter((pool) => freeIn(pool, taken) === 0);
}

/**
 * The number of units by which to size a cooperative grid, so that all of it is resident on the idle device. It launches
 * nothing: uneven shader engines are allowed for by the topology once that is known, and by an estimate until then.
 */
export function cooperativeUnits(device: Device): number {
  const { info } = device;
  const topology = knownTopology(device);
  const dealt =
    topology && topology.pools.length > 1
      ? residentGrid(topology, { blocksPerUnit: 1 })
      : estimatedUnits(info.arch, info.units, info.dieCount);
  // With this variable, the count that the runtime reports is already the limit.
  const limit = process.env.HSA_COOP_CU_COUNT === '1' ? info.units : cooperativeLimit(info.arch, info.units);
  return Math.min(dealt, limit);
}
