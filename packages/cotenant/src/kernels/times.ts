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

/** The sums over some calls of one kernel. */
export interface CallSums {
  calls: number;
  ms: number;
  squaredMs: number;
  /** The part of the time that had the whole device. */
  aloneMs: number;
}

export type KernelTimes = Map<string, CallSums & { readonly launch: KernelLaunch }>;

/** One launch. `visit` is 0 unless it ran beside one hold from start to end. */
export interface TimedLaunch {
  readonly kernel: KeyedLaunch;
  readonly startMs: number;
  readonly ms: number;
  readonly visit: number;
}

export function keyed(launch: KernelLaunch): KeyedLaunch {
  const { gridSize, blockSize, clusterSize, registers, staticShared = 0, dynamicShared = 0, name } = launch;
  const sharedBytes = launch.sharedBytes ?? staticShared + dynamicShared;
  return { key: [gridSize, blockSize, clusterSize, registers, sharedBytes, name].join(' '), launch };
}

export function addCalls(times: KernelTimes, { key, launch }: KeyedLaunch, sums: CallSums): void {
  const row = getOrCreate(times, key, () => ({ launch, calls: 0, ms: 0, squaredMs: 0, aloneMs: 0 }));
  row.calls += sums.calls;
  row.ms += sums.ms;
  row.squaredMs += sums.squaredMs;
  row.aloneMs += sums.aloneMs;
}

/** Counts one launch, or with a weight that share of one. */
export function addLaunch(times: KernelTimes, { kernel, ms, visit }: TimedLaunch, weight = 1): void {
  const weighed = weight * ms;
  addCalls(times, kernel, {
    calls: weight,
    ms: weighed,
    squaredMs: weighed * ms,
    aloneMs: visit > 0 ? 0 : weighed,
  });
}

export const totalMs = (times: KernelTimes): number => sumOf([...times.values()], ({ ms }) => ms);

/** What the calls of a reference took in another run. The total also covers kernels that cannot be compared one by one. */
export interface MixTime {
  readonly totalMs: number;
  readonly msByKernel: ReadonlyMap<string, number>;
  /** The kernels that mostly had the whole device. */
  readonly ranAlone: readonly string[];
}

function mixTime(times: KernelTimes, total: number, msByKernel: MixTime['msByKernel']): MixTime {
  const ranAlone = [...times].flatMap(([key, { ms, aloneMs }]) => (2 * aloneMs > ms ? key : []));
  // Rounding errors would otherwise show as a spread.
  return { totalMs: Number(total.toPrecision(10)), msByKernel, ranAlone };
}

/** The share of the time by which two mixes of calls may differ, and still be the same. */
const MIX_TOLERANCE = 0.05;
const [EVEN_SPREAD, UNSURE_SHARE] = [0.1, 0.01];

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
  return mixTime(times, sumOf([...msByKernel.values()], Number) + otherMs, msByKernel);
}

/** Whether its calls take about the same time, and so serve one size of problem. */
const isEven = ({ calls, ms, squaredMs }: CallSums): boolean =>
  (squaredMs * calls) / ms ** 2 - 1 <= EVEN_SPREAD ** 2;

/**
 * The same for whole runs, which unlike whole cycles need not have the same sizes of problem in the same proportions.
 * So a kernel that was called more or less often must serve just one size.
 */
export function timeOfSameRun(reference: KernelTimes, times: KernelTimes): MixTime | undefined {
  const unsureMs = sumOf([...reference], ([key, row]) => {
    const seen = times.get(key) ?? row;
    return isEven(row) && isEven(seen) ? 0 : row.ms * Math.abs(seen.calls / row.calls - 1);
  });
  return unsureMs <= UNSURE_SHARE * totalMs(reference) ? timeOfSameMix(reference, times) : undefined;
}

/**
 * The time of a whole run that did the reference's work with other kernels, as after a library was told of the lost
 * units. The sign is that new kernels took over the calls one for one, or that much of the rest was called as before.
 */
export function timeOfSameWork(reference: KernelTimes, times: KernelTimes): MixTime | undefined {
  const alike = [...times].filter(([key, { calls }]) => reference.get(key)?.calls === calls);
  const callsOf = (all: KernelTimes): number => sumOf([...all.values()], ({ calls }) => calls);
  const alikeMs = sumOf(alike, ([key]) => reference.get(key)!.ms);
  const sameAmount = callsOf(times) === callsOf(reference) || 2 * alikeMs >= totalMs(reference);
  if (!sameAmount || [...times.keys()].every((key) => reference.has(key))) return undefined;
  return mixTime(times, totalMs(times), new Map(alike.map(([key, { ms }]) => [key, ms])));
}
