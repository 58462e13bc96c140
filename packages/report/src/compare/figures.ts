import { formatNumber, noiseLimit } from '@gpu/core';
import { formatMeasurement, type describeMeasurement } from '../measurement.js';
import type { Change } from './comparison.js';

type Figure = ReturnType<typeof describeMeasurement>;

/** A change without its place. */
export type Difference = Omit<Change, 'where' | 'what'>;

/** The noise to assume of a figure that was measured once. */
const UNKNOWN_NOISE = 0.2;

/** What a comparison says in place of comparing speeds that mean nothing. */
export const EMULATED_SPEEDS = 'Speeds on an emulated device are not compared.';

/** Whether a figure got better or worse. It is only a `change` if nobody said which way is better. */
export function direction(
  from: number,
  to: number,
  better: 'higher' | 'lower' | undefined,
): Change['effect'] {
  if (!better) return 'change';
  return to > from === (better === 'higher') ? 'improvement' : 'regression';
}

function movement(
  old: Figure,
  next: Figure,
  tolerance: number,
): Pick<Change, 'effect' | 'detail'> | undefined {
  const [from, to] = [old.value as number, next.value as number];
  const stated = typeof (old.spread ?? next.spread) === 'number';
  const threshold = stated
    ? noiseLimit([old.spread ?? next.spread!, next.spread ?? old.spread!], tolerance * Math.abs(from))
    : Math.max(UNKNOWN_NOISE, tolerance) * Math.abs(from);
  if (Math.abs(to - from) <= threshold) return undefined;
  const percent = (amount: number): string => `${formatNumber((100 * amount) / Math.abs(from), 3)}%`;
  const detail = from
    ? `${to > from ? '+' : ''}${percent(to - from)}; up to ${percent(threshold)} is noise`
    : undefined;
  return { effect: direction(from, to, next.better ?? old.better), detail };
}

/** How a measurement changed, or undefined if it did not, or by no more than its noise. */
export function compareFigures(old: Figure, next: Figure, tolerance: number): Difference | undefined {
  const kind: NonNullable<Figure['kind']> | 'value' = next.kind ?? old.kind ?? 'value';
  if (kind === 'info' || old.kind === 'info') return undefined;
  const otherUnit = old.unit !== undefined && next.unit !== undefined && old.unit !== next.unit;
  if (old.value === next.value && !otherUnit) return undefined;
  const texts = { kind, old: formatMeasurement(old), new: formatMeasurement(next) };
  if (texts.old === texts.new) Object.assign(texts, { old: String(old.value), new: String(next.value) });
  if (otherUnit) return { effect: 'change', ...texts, detail: 'the units differ' };
  if (kind === 'policy') return { effect: 'regression', ...texts };
  if (typeof old.value !== 'number' || typeof next.value !== 'number') return { effect: 'change', ...texts };
  if (kind === 'capacity')
    return { effect: direction(old.value, next.value, next.better ?? 'higher'), ...texts };
  if (kind === 'value' && Number.isInteger(old.value) && Number.isInteger(next.value)) {
    return { effect: 'change', ...texts };
  }
  const moved = movement(old, next, Math.max(tolerance, old.tolerance ?? 0, next.tolerance ?? 0));
  return moved && { effect: moved.effect, ...texts, detail: moved.detail };
}
