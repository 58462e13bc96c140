/** Like GPUs in one node should be equally fast, so they can judge each other with no table of expected speeds. */
import { beyondNoise, formatCount, formatPercent, groupBy, median } from '@gpu/core';
import { modeNames, type DeviceInfo } from '@gpu/hip-native';
import { describeMeasurement, deviceKind, formatMeasurement, isHealthy, type Result } from '@gpu/report';
import { allowingForModes } from './modes.js';

interface Speed {
  readonly value: number;
  readonly spread: number;
  readonly unit?: string;
  readonly better?: 'higher' | 'lower';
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
  return kind === 'performance' && Number.isFinite(value)
    ? { ...rest, value: Number(value), spread: spread ?? 0 }
    : undefined;
}

function shortfall(own: Result, siblings: Result[], name: string, floor: number): Shortfall | undefined {
  const speed = speedOf(own, name);
  const others = siblings.flatMap((sibling) => speedOf(sibling, name) ?? []);
  if (!speed || others.length === 0) return undefined;
  // Of two middle values this takes the slower, so that one GPU that is unusually fast does not fail the others.
  const slowestFirst = others
    .map(({ value }) => value)
    .sort((a, b) => (speed.better === 'lower' ? b - a : a - b));
  const usual = slowestFirst[(others.length - 1) >> 1]!;
  const share = speed.better === 'lower' ? usual / speed.value : speed.value / usual;
  const spreads = [speed.spread, median(others.map(({ spread }) => spread))];
  if (!(share < floor && beyondNoise(speed.value - usual, spreads))) return undefined;
  const theirs = formatMeasurement({ value: usual, unit: speed.unit });
  return {
    summary: `${name} ${formatPercent(share)}`,
    expected: `${name} at ${formatPercent(floor)} or more of the speed of its siblings`,
    seen: `${name} is ${formatMeasurement(speed)}, against ${theirs} on ${formatCount(others.length, 'like GPU')}`,
  };
}

/** Turns into failures those of one check's results whose speeds are under their floors. */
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
      const found = Object.entries(floors).flatMap(
        ([name, floor]) => shortfall(result, siblings, name, floor) ?? [],
      );
      if (found.length === 0) continue;
      const joined = (part: keyof Shortfall, separator: string): string =>
        found.map((one) => one[part]).join(separator);
      const failure = {
        status: 'fail',
        summary: `slower than its siblings in this node: ${joined('summary', ', ')} of their speed`,
        expected: joined('expected', '; '),
        seen: joined('seen', '; '),
        advice: ADVICE,
      } as const;
      Object.assign(result, allowingForModes(failure, infoOf(result)));
    }
  }
}
