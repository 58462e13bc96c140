import { formatNumber, formatSize } from '@gpu/core';
import { nice, range, tickIncrement, ticks as roundNumbers } from 'd3-array';
import type { Axis } from './plot.js';

/** An axis fitted to its data. */
export interface Scale {
  /** Where a value lies, from 0 to 100. Not finite for a value that the axis cannot show. */
  percent: (value: number) => number;
  label: (value: number) => string;
  ticks: number[];
}

/** About this many steps leave room for their labels on a phone. */
const STEPS = 4;

/** Round numbers that reach from `low` to `high` or just beyond. */
function decimalTicks(low: number, high: number, whole: boolean): number[] {
  const steps = whole ? Math.min(STEPS, Math.ceil(high - low)) : STEPS;
  const [first, last] = nice(low, high, steps);
  // At the limits of a double there is no step.
  return Number.isFinite(tickIncrement(first, last, steps)) ? roundNumbers(first, last, steps) : [];
}

function linearTicks(low: number, high: number, axis: Axis, whole: boolean): number[] {
  if (axis.format !== 'size') return decimalTicks(low, high, whole);
  const step = 2 ** Math.max(0, Math.round(Math.log2((high - low) / STEPS)));
  return range(Math.floor(low / step), Math.ceil(high / step) + 1).map((multiple) => multiple * step);
}

function logTicks(low: number, high: number, axis: Axis): number[] {
  const base = axis.format !== 'size' && (high / low > 4096 || low < 1 / 8) ? 10 : 2;
  const log = base === 10 ? Math.log10 : Math.log2;
  return decimalTicks(Math.floor(log(low)), Math.ceil(log(high)), true).map((power) => base ** power);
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
    ticks = axis.ticks ?? (log ? logTicks(low, high, axis) : linearTicks(low, high, axis, whole));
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
