import { InputError, requireOneOf, tripleOf, volume } from '@gpu/core';
import { resolveArchitecture } from './architecture-names.js';
import { clusterOccupancy } from './clusters.js';
import { UNITS_PER_DIE } from './cooperative-units.js';
import { tailOf } from './launch-planning.js';
import { occupancy } from './occupancy.js';
import { chooseUnits } from './placement.js';
import { integer, type Extent, invalidValue, type OccupancyQuery } from './query.js';

/** A launch, and the units that it has lost. */
export interface ContentionQuery extends OccupancyQuery {
  /** Blocks: a count, or up to three dimensions. */
  gridSize: Extent;
  /** Blocks per cluster. A launch without clusters has none, or 1. By default, `requiredClusterSize`. */
  clusterSize?: Extent;
  /** NVIDIA: the function has opted in to clusters of up to 16 blocks. */
  nonPortable?: boolean;
  /** The units in each GPC. On AMD, in each of the dies or shader engines to which blocks are dealt in turn. */
  groups: readonly number[];
  /** The units lost in each group. */
  held: readonly number[];
  /** Whether each group gets its turn of the blocks, with or without room. By default that is so on AMD. */
  dealtInTurn?: boolean;
}

/** What a launch suffers when units are lost. A round is as many blocks as are resident at once. */
export interface ContentionBound {
  /** Rounds on the whole device. */
  rounds: number;
  /** Rounds on what is left. It is `Infinity` if the launch cannot finish until units come back. */
  roundsWhenHeld: number;
  /** The free units that the launch can use. Clusters may strand some, and on AMD the fullest group sets the pace. */
  usableUnits: number;
  /** The most that its time is multiplied by. This is no forecast: a kernel that is bound by memory hardly slows. */
  slowdownAtMost: number;
}

interface Room {
  rounds: number;
  units: number;
}

const MAX_UNITS = 2 ** 16;
/** NVIDIA's data-centre chips have up to eight GPCs, of about this many SMs. */
const TYPICAL_GPC = 16;
const MAX_GPCS = 8;

const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);

/** AMD's GPUs give each group its turn, whether or not it has room. docs/amd-dispatch.md gives the sources. */
const dealsInTurn = (arch: OccupancyQuery['arch']): boolean =>
  resolveArchitecture(arch).name.startsWith('gfx');

function checkGroups(groups: readonly number[]): void {
  if (!Array.isArray(groups) || groups.length === 0) {
    throw invalidValue('groups', 'a list of the units in each group, such as [16, 16, 18]', groups);
  }
  for (const units of groups) integer('each of groups', units, 1, MAX_UNITS);
}

function freeUnits({ groups, held }: ContentionQuery): number[] {
  checkGroups(groups);
  if (!Array.isArray(held) || held.length !== groups.length) {
    throw invalidValue('held', `a list of the units lost in each of the ${groups.length} groups`, held);
  }
  return groups.map((units, at) => units - integer(`held[${at}]`, held[at]!, 0, units));
}

/** Gives the function that says how the launch fits on groups of any sizes, if a block may go to any unit. */
function roomFinder(query: ContentionQuery): (groups: readonly number[]) => Room {
  const { clusterSize = query.requiredClusterSize ?? 1, requiredClusterSize, ...kernel } = query;
  const grid = tripleOf(query.gridSize);
  if (!grid) throw invalidValue('gridSize', 'one to three integers of 1 or more', query.gridSize);
  const { blocksPerUnit, reason } = occupancy(kernel);
  if (blocksPerUnit === 0) throw new InputError('invalid-value', `the block cannot launch: ${reason}`);
  const roundsOf = (capacity: number): number => tailOf(volume(grid), capacity)?.waves ?? Infinity;
  if (requiredClusterSize === undefined && tripleOf(clusterSize)?.every((blocks) => blocks === 1)) {
    return (groups) => ({ rounds: roundsOf(sum(groups) * blocksPerUnit), units: sum(groups) });
  }

  // A grid given as one count says nothing of its dimensions, so only the cluster's count has to divide it.
  const isFlat = typeof query.gridSize === 'number';
  const flat = (size: Extent): Extent => (isFlat && tripleOf(size) ? volume(size) : size);
  const clustered = {
    ...kernel,
    clusterSize: flat(clusterSize),
    requiredClusterSize: requiredClusterSize && flat(requiredClusterSize),
  };
  // This throws for a cluster that no device of these groups accepts.
  clusterOccupancy(clustered);
  const size = volume(clusterSize);
  const needsOwnUnits = resolveArchitecture(query.arch).clusters !== 'pooled';
  return (all) => {
    const groups = all.filter((units) => units >= (needsOwnUnits ? size : 1));
    if (groups.length === 0) return { rounds: Infinity, units: 0 };
    const { maxActiveClusters, strandedUnits } = clusterOccupancy({ ...clustered, groups });
    return { rounds: roundsOf(maxActiveClusters * size), units: sum(groups) - strandedUnits };
  };
}

/**
 * A launch's rounds with some units lost, and the most that it can slow: by the rounds that it gains, or by the share
 * of the units that it loses, whichever is more. On AMD every group counts as the one with the fewest free units.
 * @throws InputError `invalid-value` for bad groups or a launch that the whole device cannot run, and whatever
 * `clusterOccupancy` throws.
 */
export function contentionBound(query: ContentionQuery): ContentionBound {
  const { groups } = query;
  const free = freeUnits(query);
  const roomOn = roomFinder(query);
  let [whole, left] = [roomOn(groups), roomOn(free)];
  if (whole.rounds === Infinity) {
    throw invalidValue('groups', 'large enough for one of them to hold a cluster', groups);
  }
  let slowdownAtMost = Math.max(left.rounds / whole.rounds, sum(groups) / sum(free));
  if (query.dealtInTurn ?? dealsInTurn(query.arch)) {
    // The figure above stays as a floor, so that the bound also holds on a GPU that passes over a full group.
    const paced = (counts: readonly number[]): Room => roomOn(counts.map(() => Math.min(...counts)));
    [whole, left] = [paced(groups), paced(free)];
    const byPace = Math.min(...groups) / Math.min(...free);
    slowdownAtMost = Math.max(slowdownAtMost, left.rounds / whole.rounds, byPace);
  }
  return { rounds: whole.rounds, roundsWhenHeld: left.rounds, usableUnits: left.units, slowdownAtMost };
}

/** The `held` of a `contentionBound` for a loss of `count` units, placed as `gpu cotenant` places a hold. */
export function heldInGroups(
  { arch, groups }: Pick<ContentionQuery, 'arch' | 'groups'>,
  placement: 'packed' | 'spread',
  count: number,
): number[] {
  checkGroups(groups);
  requireOneOf('placement', placement, ['packed', 'spread']);
  integer('count', count, 0, sum(groups));
  let next = 0;
  const ids = groups.map((units) => Array.from({ length: units }, () => next++));
  const all = [ids.flat()];
  const chosen = new Set(
    chooseUnits(placement, count, { dies: all, groups: ids, pools: dealsInTurn(arch) ? ids : all }),
  );
  return ids.map((group) => group.filter((unit) => chosen.has(unit)).length);
}

/**
 * The `groups` to assume of a device that states only its units. On AMD they are its dies, or else the whole device.
 * On NVIDIA they are up to eight GPCs of nearly equal size, made of pairs of SMs.
 */
export function assumedGroups(arch: OccupancyQuery['arch'], units: number): number[] {
  const { name, vendor } = resolveArchitecture(arch);
  integer('units', units, 1, MAX_UNITS);
  if (vendor !== 'nvidia') {
    const perDie = UNITS_PER_DIE[name] ?? units;
    return units % perDie === 0 ? Array<number>(units / perDie).fill(perDie) : [units];
  }
  const groups = Array<number>(Math.min(MAX_GPCS, Math.ceil(units / TYPICAL_GPC))).fill(0);
  for (let unit = 0; unit < units; unit++) groups[(unit >> 1) % groups.length]!++;
  return groups;
}
