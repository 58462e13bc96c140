/** Finds what a program launches over and over, such as a step of training. */
import { median } from '@gpu/core';
import { addLaunch, totalMs, type KernelTimes, type TimedLaunch } from './times.js';

/** A stretch of launches that repeats. It runs from a call of the `marker` kernel to the one `markers` calls later. */
export interface Cycle {
  readonly marker: string;
  readonly markers: number;
  readonly launches: number;
  readonly wallMs: number;
  /** Its mix of calls, scaled to `LAUNCHES_OF_MIX` launches, so that a cycle of two steps gives the figure of one. */
  readonly mix: KernelTimes;
}

export const LAUNCHES_OF_MIX = 1000;
const LEAST_CYCLES = 3;
/** The kernels that make up the last of the time are too rare to cut by, such as those of a log line. */
const NEGLIGIBLE_SHARE = 0.01;
/** This share of the cycles must be within this much of the median, in launches and in kernel time. */
const ALIKE = { share: 0.9, within: 0.05 };

function timesOf(launches: readonly TimedLaunch[], weight = 1): KernelTimes {
  const times: KernelTimes = new Map();
  for (const launch of launches) addLaunch(times, launch, weight);
  return times;
}

const inOrder = (launches: readonly TimedLaunch[]): TimedLaunch[] =>
  launches.toSorted((a, b) => a.startMs - b.startMs);

function placesOf(launches: readonly TimedLaunch[], marker: string): number[] {
  const places: number[] = [];
  launches.forEach(({ kernel }, place) => kernel.key === marker && places.push(place));
  return places;
}

/** Of the kernels that matter, the one with the fewest calls, which often has one in a step. */
function rarestKernel(times: KernelTimes): string | undefined {
  let negligibleMs = NEGLIGIBLE_SHARE * totalMs(times);
  const weighty = [...times]
    .sort(([, a], [, b]) => a.ms - b.ms)
    .filter(([, { ms }]) => (negligibleMs -= ms) < 0);
  return weighty.sort(([, a], [, b]) => a.calls - b.calls || b.ms - a.ms)[0]?.[0];
}

function areAlike(values: readonly number[]): boolean {
  const middle = median(values);
  const near = values.filter((value) => Math.abs(value - middle) <= ALIKE.within * middle);
  return near.length >= ALIKE.share * values.length;
}

/** The shortest cycle that fits at least three times into the launches, if there is one. */
export function findCycle(unordered: readonly TimedLaunch[]): Cycle | undefined {
  const launches = inOrder(unordered);
  const marker = rarestKernel(timesOf(launches));
  if (marker === undefined) return undefined;
  const places = placesOf(launches, marker);
  const msBefore = new Float64Array(launches.length + 1);
  launches.forEach(({ ms }, place) => (msBefore[place + 1] = msBefore[place]! + ms));

  for (let markers = 1; markers * LEAST_CYCLES < places.length; markers++) {
    const cuts = Array.from(
      { length: Math.ceil(places.length / markers) },
      (_, cut) => places[cut * markers]!,
    );
    const spans = (valueAt: (place: number) => number): number[] =>
      cuts.slice(1).map((cut, before) => valueAt(cut) - valueAt(cuts[before]!));
    const [counts, times] = [spans((place) => place), spans((place) => msBefore[place]!)];
    // The cycles must also fill the launches, but for a part of one at each end.
    const outside = launches.length - (cuts.at(-1)! - cuts[0]!);
    if (!areAlike(counts) || !areAlike(times) || outside > 2.5 * median(counts)) continue;
    const whole = launches.slice(cuts[0], cuts.at(-1));
    const wallMs = median(spans((place) => launches[place]!.startMs));
    return {
      marker,
      markers,
      launches: median(counts),
      wallMs,
      mix: timesOf(whole, LAUNCHES_OF_MIX / whole.length),
    };
  }
  return undefined;
}

/** The times of the whole cycles among some launches, if there is one. */
export function wholeCycles(
  unordered: readonly TimedLaunch[],
  { marker, markers }: Cycle,
): KernelTimes | undefined {
  const launches = inOrder(unordered);
  const places = placesOf(launches, marker);
  const cycles = Math.floor((places.length - 1) / markers);
  return cycles > 0 ? timesOf(launches.slice(places[0], places[cycles * markers])) : undefined;
}
