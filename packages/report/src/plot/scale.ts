import { formatNumber, formatSize } from '@gpu/core';
import type { Axis } from './plot.js';

/** An axis fitted to its data. */
export interface Scale {
  /** Where a value lies, from 0 to 100. Not finite for a value that the axis cannot show. */
  percent: (value: number) => number;
  label: (value: number) => string;
  ticks: number[];
}

/** Few enough that their labels fit on a phone. */
const MAX_STEPS = 6;

function linearTicks(low: number, high: number, axis: Axis, whole: boolean): number[] {
  const rough = Math.max((high - low) / MAX_STEPS, whole ? 1 : 0);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step =
    axis.format === 'size'
      ? 2 ** Math.ceil(Math.log2(rough))
      : decade * ([1, 2, 5].find((factor) => factor * decade >= rough * 0.999) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  const length = Math.ceil(high / step - 1e-9) - first + 1;
  // Past what a double can hold there is no step.
  if (!Number.isFinite(length)) return [];
  return Array.from({ length }, (_, at) => Number(((first + at) * step).toPrecision(15)));
}

function logTicks(low: number, high: number, axis: Axis): number[] {
  const base = axis.format !== 'size' && (high / low > 4096 || low < 1 / 8) ? 10 : 2;
  const first = Math.floor(Math.log(low) / Math.log(base) + 1e-9);
  const span = Math.ceil(Math.log(high) / Math.log(base) - 1e-9) - first;
  const stride = Math.ceil(span / MAX_STEPS);
  return Array.from({ length: Math.ceil(span / stride) + 1 }, (_, at) => base ** (first + at * stride));
}

function labelOf(axis: Axis, value: number): string {
  if (axis.categories) return axis.categories[value] ?? '';
  if (axis.format === 'size') return formatSize(value);
  return axis.format === 'percent' ? `${formatNumber(value * 100)}%` : formatNumber(value, 6);
}

/** Fits an axis to `values`. With `rounded` it grows to the next tick at each end. */
export function fitScale(axis: Axis, values: number[], rounded: boolean): Scale {
  const log = axis.scale === 'log' && !axis.categories;
  const transform = log ? Math.log : (value: number): number => value;
  const usable = (value: number | undefined): value is number => Number.isFinite(transform(value ?? NaN));
  const shown = values.filter(usable);
  let low = usable(axis.min) ? axis.min : shown.reduce((a, b) => Math.min(a, b), shown[0] ?? 1);
  let high = usable(axis.max) ? axis.max : shown.reduce((a, b) => Math.max(a, b), low);
  if (!(high > low)) [low, high] = log ? [low / 2, low * 2] : [Math.min(low, 0), Math.max(low * 2, 0) || 1];

  let ticks: number[];
  if (axis.categories) {
    ticks = axis.categories.map((_, at) => at);
    [low, high] = [-0.5, ticks.length - 0.5];
  } else {
    const whole = axis.format !== 'percent' && shown.every(Number.isInteger);
    ticks = log ? logTicks(low, high, axis) : linearTicks(low, high, axis, whole);
    if (rounded && !usable(axis.min)) low = Math.min(low, ticks[0] ?? low);
    if (rounded && !usable(axis.max)) high = Math.max(high, ticks.at(-1) ?? high);
  }
  const percent = (value: number): number =>
    Number(((100 * (transform(value) - transform(low))) / (transform(high) - transform(low))).toFixed(3));
  return {
    percent,
    label: (value) => labelOf(axis, value),
    ticks: ticks.filter((tick) => percent(tick) >= 0 && percent(tick) <= 100),
  };
}
