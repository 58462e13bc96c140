import type { CheckSetting, Findings, Verdict } from '@gpu/check';
import {
  formatCount,
  formatDuration,
  formatNumber,
  formatPercent,
  median,
  summarize,
  sumOf,
} from '@gpu/core';
import type { Evidence } from '@gpu/report';
import type { Slowdown } from '../driver/sensors.js';
import { disturbed, speedOf } from '../other-work.js';
import { wrongBitsVerdict } from '../units/wrong-bits.js';
import type { BurnData, BurnReading, Burns } from './measure.js';

/** Clocks and power are still rising in this first share of the readings. */
const WARMING_SHARE = 0.2;
/** A driver can show a slowdown for a moment while a clock changes. */
const LASTING_READINGS = 3;
const MOST_POINTS = 120;
/** At the same power limit, one sound GPU holds a higher clock than another. */
const SPEED_TOLERANCE = 0.1;

/** Reaching the power limit is what a burn is for, so it is not here. The gravest come first. */
const SLOWDOWNS: readonly [Slowdown, 'fail' | 'warn', string][] = [
  ['power-brake', 'fail', "the node's power brake slowed it"],
  ['hardware-thermal', 'fail', 'it overheated, and its hardware cut its clock'],
  ['hardware', 'fail', 'its hardware cut its clock'],
  ['thermal', 'warn', 'its driver slowed it to keep it cool'],
];

type Figure = Exclude<keyof BurnReading, 'slowdowns' | 'seconds'>;

const PLOTS: readonly [Figure, title: string, unit: string][] = [
  ['gigaflops', 'Speed', 'GFLOP/s'],
  ['clockMhz', 'Clock', 'MHz'],
  ['powerWatts', 'Power', 'W'],
  ['temperatureC', 'Temperature', '°C'],
];

const valuesOf = (readings: readonly BurnReading[], figure: Figure): number[] =>
  readings.flatMap((reading) => reading[figure] ?? []);

/** In a long burn a point stands for many readings, and is their mean, so that a dip among them still shows. */
function plotsOf(readings: readonly BurnReading[], limitWatts: number | undefined): Evidence[] {
  const size = Math.ceil(readings.length / MOST_POINTS);
  const spans = Array.from({ length: Math.ceil(readings.length / size) }, (_, at) =>
    readings.slice(at * size, (at + 1) * size),
  );
  return PLOTS.flatMap(([figure, title, unit]) => {
    const points = spans.map((span) => {
      const values = valuesOf(span, figure);
      const y =
        values.length > 0 ? Number((sumOf(values, (value) => value) / values.length).toPrecision(4)) : null;
      return { x: Number(span.at(-1)!.seconds.toFixed(2)), y };
    });
    if (points.every(({ y }) => y === null)) return [];
    const references = figure === 'powerWatts' && limitWatts ? [{ label: 'power limit', y: limitWatts }] : [];
    return {
      title,
      plot: {
        x: { label: 'seconds', min: 0 },
        y: { label: unit },
        series: [{ name: title, points }],
        references,
      },
    };
  });
}

function slowdownVerdict(readings: readonly BurnReading[]): Verdict | undefined {
  for (const [slowdown, status, summary] of SLOWDOWNS) {
    const slowed = readings.map(({ slowdowns }) => slowdowns?.includes(slowdown) ?? false);
    const start = slowed.findIndex(
      (_, at) => slowed.slice(at, at + LASTING_READINGS).filter(Boolean).length === LASTING_READINGS,
    );
    if (start < 0) continue;
    return {
      status,
      summary,
      expected: 'nothing but its power limit slows it',
      seen: `slowed in ${slowed.filter(Boolean).length} of ${readings.length} readings, from ${formatDuration(1000 * readings[start]!.seconds)} on`,
      advice: "Check this GPU's cooling and its power cables, and the node's power supplies.",
    };
  }
  return undefined;
}

function judgeOne(
  { hottest, seconds, groups, runs, mistakes, readings, disturbance }: BurnData,
  { info }: Pick<CheckSetting, 'info'>,
): Verdict {
  const warm = readings.slice(Math.floor(readings.length * WARMING_SHARE));
  const usual = (figure: Figure): number | undefined => {
    const values = valuesOf(warm, figure);
    return values.length > 0 ? median(values) : undefined;
  };
  const [watts, limitWatts] = [usual('powerWatts'), usual('powerLimitWatts')];
  const share = watts && limitWatts ? watts / limitWatts : undefined;
  const temperatures = valuesOf(readings, 'temperatureC');
  const speed = summarize(valuesOf(warm, 'gigaflops'));
  const measurements: NonNullable<Findings['measurements']> = {
    speed: speedOf(speed, 'GFLOP/s', disturbance, SPEED_TOLERANCE),
    work: { value: hottest, kind: 'info' },
  };
  for (const [name, value, unit] of [
    ['power', watts, 'W'],
    ['powerOfLimit', share && Number((100 * share).toFixed(1)), '%'],
    ['clock', usual('clockMhz'), 'MHz'],
    [
      'highestTemperature',
      temperatures.length > 0 ? temperatures.reduce((a, b) => Math.max(a, b)) : undefined,
      '°C',
    ],
  ] as const) {
    if (value !== undefined) measurements[name] = { value, unit, kind: 'info' };
  }

  const power =
    watts === undefined
      ? 'its power is not known'
      : `it drew ${formatNumber(watts, 3)} W${share ? `, ${formatPercent(share)} of its limit` : ''}`;
  const verified = formatCount(
    sumOf([...runs.values()], (count) => count),
    'run',
  );
  const found = [
    wrongBitsVerdict(mistakes, groups, info, (work) => runs.get(work)!),
    slowdownVerdict(readings),
  ];
  const verdict: Verdict =
    found.find((one) => one?.status === 'fail') ??
    found.find(Boolean) ??
    (disturbance
      ? disturbed(disturbance)
      : {
          status: 'pass',
          summary: `no wrong bits in ${verified} over ${formatDuration(1000 * seconds)}; ${power}`,
        });
  return { ...verdict, measurements, evidence: plotsOf(readings, limitWatts) };
}

export function judgeBurn(burns: Burns, setting: Pick<CheckSetting, 'info'>): Verdict {
  const own = burns.get(setting.info.index)!;
  if (own.status === 'rejected') throw own.reason;
  return judgeOne(own.value, setting);
}
