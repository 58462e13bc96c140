/** Kernel times, and how two sets of them are compared. */
import { getOrCreate, sumOf } from '@gpu/core';
import type { LaunchShape } from '@gpu/profile';

/** A kernel in one launch shape. */
export interface KernelLaunch extends LaunchShape {
  readonly name: string;
}

/** That, with a text that is the same in every run. */
export interface KeyedLaunch {
  readonly key: string;
  readonly launch: KernelLaunch;
}

export type KernelTimes = Map<string, { readonly launch: KernelLaunch; calls: number; ms: number }>;

export function keyed(launch: KernelLaunch): KeyedLaunch {
  const { gridSize, blockSize, clusterSize, registers, staticShared = 0, dynamicShared = 0, name } = launch;
  const sharedBytes = launch.sharedBytes ?? staticShared + dynamicShared;
  return { key: [gridSize, blockSize, clusterSize, registers, sharedBytes, name].join(' '), launch };
}

export function addCalls(times: KernelTimes, { key, launch }: KeyedLaunch, calls: number, ms: number): void {
  const row = getOrCreate(times, key, () => ({ launch, calls: 0, ms: 0 }));
  row.calls += calls;
  row.ms += ms;
}

export const totalMs = (times: KernelTimes): number => sumOf([...times.values()], ({ ms }) => ms);

/** What the calls of a reference took in another run. The total also covers kernels that cannot be compared one by one. */
export interface MixTime {
  readonly totalMs: number;
  readonly msByKernel: ReadonlyMap<string, number>;
}

/** The share of the time by which two mixes of calls may differ, and still be the same. */
const MIX_TOLERANCE = 0.05;

/**
 * The time of the reference's calls at the speeds of `times`, if the two have the same kernels in the same proportions.
 * One kernel and shape may serve several sizes of problem, so with another mix its mean time says nothing.
 */
export function timeOfSameMix(reference: KernelTimes, times: KernelTimes): MixTime | undefined {
  const rows = [...reference].map(([key, row]) => ({ key, row, seen: times.get(key) }));
  const common = rows.flatMap(({ key, row, seen }) => (seen ? { key, row, seen } : []));
  const commonMs = sumOf(common, ({ row }) => row.ms);
  const scale = sumOf(common, ({ row, seen }) => (row.ms * seen.calls) / row.calls) / commonMs;
  const missingMs = totalMs(reference) - commonMs;
  const newMs = (totalMs(times) - sumOf(common, ({ seen }) => seen.ms)) / scale;
  const shiftedMs = sumOf(common, ({ row, seen }) => row.ms * Math.abs(seen.calls / scale / row.calls - 1));
  // A kernel that is new may have replaced one that is missing.
  const otherMs = Math.max(missingMs, newMs);
  if (!(shiftedMs + otherMs <= MIX_TOLERANCE * totalMs(reference))) return undefined;
  const msByKernel = new Map(common.map(({ key, row, seen }) => [key, (seen.ms * row.calls) / seen.calls]));
  return { totalMs: sumOf([...msByKernel.values()], Number) + otherMs, msByKernel };
}

/**
 * The time of a whole run that did the reference's work with other kernels, as after a library was told of the lost
 * units. The sign of that is that new kernels ran, while most of the old ones that remain were called as often as before.
 */
export function timeOfSameWork(reference: KernelTimes, times: KernelTimes): MixTime | undefined {
  const common = [...times].filter(([key]) => reference.has(key));
  const alike = common.filter(([key, { calls }]) => reference.get(key)!.calls === calls);
  if (common.length === times.size || 2 * alike.length < common.length) return undefined;
  return { totalMs: totalMs(times), msByKernel: new Map(alike.map(([key, { ms }]) => [key, ms])) };
}
