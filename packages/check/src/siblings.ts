/** Like GPUs in one node should be equally fast, so they can judge each other with no table of expected speeds. */
import { beyondNoise, formatCount, formatPercent, groupBy, median } from '@gpu/core';
import { modeNames, type DeviceInfo } from '@gpu/hip-native';
import { describeMeasurement, deviceKind, formatMeasurement, isHealthy, type Result } from '@gpu/report';
import type { Verdict } from './check.js';
import { allowingForModes } from './modes.js';

interface Speed {
  readonly value: number;
  readonly spread: number;
  readonly unit?: string;
  readonly tolerance?: number;
  readonly better?: 'higher' | 'lower';
  /** The share of its own GPU's peak, from the measurement whose name has `OfPeak` added. */
  readonly ofPeak?: number;
}

interface Shortfall {
  readonly summary: string;
  readonly expected: string;
  readonly seen: string;
}

const ADVICE =
  "Compare its clocks, power limit, temperature and PCIe link with its siblings'; nvidia-smi -q or amd-smi shows " +
  'them. If they are set alike and it is slow again on an idle node, have it examined.';

function speedOf({ measurements }: Result, name: string): Speed | undefined {
  if (!Object.hasOwn(measurements, name)) return undefined;
  const { value, kind, spread, ...rest } = describeMeasurement(measurements[name]!);
  if (kind !== 'performance' || !Number.isFinite(value)) return undefined;
  const ofPeak = measurements[`${name}OfPeak`];
  return {
    ...rest,
    value: Number(value),
    spread: spread ?? 0,
    ofPeak: ofPeak === undefined ? undefined : Number(describeMeasurement(ofPeak).value),
  };
}

/** Picks the standard from the siblings' speeds. */
type Standard = (slowestFirst: readonly Speed[]) => Speed;

/** Of two middle values this takes the slower, so that one GPU that is unusually fast does not fail the others. */
const middle: Standard = (speeds) => speeds[(speeds.length - 1) >> 1]!;
const fastest: Standard = (speeds) => speeds.at(-1)!;

function shortfall(
  own: Result,
  siblings: Result[],
  [name, floor]: [string, number],
  standard: Standard,
): Shortfall | undefined {
  const speed = speedOf(own, name);
  const others = siblings.flatMap((sibling) => speedOf(sibling, name) ?? []);
  if (!speed || others.length === 0) return undefined;
  const sign = speed.better === 'lower' ? -1 : 1;
  const usual = standard(others.sort((a, b) => sign * (a.value - b.value)));
  const share = (speed.value / usual.value) ** sign;
  const spreads = [
    speed.spread,
    standard === middle ? median(others.map(({ spread }) => spread)) : usual.spread,
  ];
  if (!(share < floor && beyondNoise(speed.value - usual.value, spreads))) return undefined;
  // A narrower slot or memory bus gives a GPU a lower peak than its siblings have, and is no fault.
  if (speed.ofPeak && usual.ofPeak && speed.ofPeak >= floor * usual.ofPeak) return undefined;
  const theirs = formatMeasurement({ value: usual.value, unit: speed.unit });
  const where = `${standard === fastest ? 'the fastest of ' : ''}${formatCount(others.length, 'like GPU')}`;
  return {
    summary: `${name} ${formatPercent(share)}`,
    expected: `${name} at ${formatPercent(floor)} or more of the speed of its siblings`,
    seen: `${name} is ${formatMeasurement(speed)}, against ${theirs} on ${where}`,
  };
}

function slowerThan(
  own: Result,
  siblings: Result[],
  floors: Readonly<Record<string, number>>,
  standard: Standard,
): Verdict | undefined {
  const found = Object.entries(floors).flatMap((floor) => shortfall(own, siblings, floor, standard) ?? []);
  if (found.length === 0) return undefined;
  const joined = (part: keyof Shortfall, separator: string): string =>
    found.map((one) => one[part]).join(separator);
  const [status, whom, whose] =
    standard === middle
      ? (['fail', 'its siblings', 'their'] as const)
      : (['warn', 'the fastest GPU', "that one's"] as const);
  return {
    status,
    summary: `slower than ${whom} in this node: ${joined('summary', ', ')} of ${whose} speed`,
    expected: joined('expected', '; '),
    seen: joined('seen', '; '),
    advice: ADVICE,
  };
}

/**
 * The floors for a caller's tolerance, which is a share of the siblings' figure. A figure that varies more among sound
 * GPUs, by its own account, keeps that room.
 */
export function floorsAt(
  tolerance: number,
  floors: Readonly<Record<string, number>>,
  results: readonly Result[],
): Record<string, number> {
  const floorOf = (name: string): number => {
    const speeds = results.flatMap((result) => speedOf(result, name) ?? []);
    const room = Math.max(tolerance, ...speeds.map((speed) => speed.tolerance ?? 0));
    return speeds[0]?.better === 'lower' ? 1 / (1 + room) : 1 - room;
  };
  return Object.fromEntries(Object.keys(floors).map((name) => [name, floorOf(name)]));
}

/**
 * Turns into failures those of one check's results whose speeds are under their floors. Where most GPUs are slow, the
 * middle one is too, so a pass that is as far below the fastest GPU becomes a warning.
 */
export function failThoseBelowSiblings(
  results: readonly Result[],
  devices: readonly DeviceInfo[],
  floors: Readonly<Record<string, number>>,
): void {
  const infoOf = ({ device }: Result): DeviceInfo => devices.find(({ index }) => index === device)!;
  const sound = results.filter(({ status }) => isHealthy(status));
  const groups = groupBy(sound, (result) => {
    const info = infoOf(result);
    return [deviceKind(info), info.units, ...modeNames(info)].join();
  });
  for (const group of groups.values()) {
    for (const result of group) {
      const siblings = group.filter((other) => other !== result);
      const verdict =
        slowerThan(result, siblings, floors, middle) ??
        (result.status === 'pass' && slowerThan(result, siblings, floors, fastest));
      if (verdict) Object.assign(result, allowingForModes(verdict, infoOf(result)));
    }
  }
}
