import { beyondNoise, formatNumber, summarize } from '@gpu/core';
import { direction, formatMeasurement } from '@gpu/report';
import type { TypicalFigure } from '../fleet.js';
import { commonest, type Commonest } from './commonest.js';
import type { Column, Peers } from './like-devices.js';

/** With fewer devices, nothing says which is the odd one. */
const MIN_DEVICES = 3;
/** The most often that normal noise may raise an alarm about one measurement, in a fleet of any size. */
const FALSE_ALARM_RATE = 0.001;
const MAX_PERCENTILES = 101;
const ADVICE =
  "Compare its clocks, power limit, temperature and links with a good GPU's; nvidia-smi -q or amd-smi shows them.";

type Typical = Pick<TypicalFigure, 'typical' | 'percentiles'>;
type Things = Peers['things'];

function markDifferent(
  column: Column,
  usual: Commonest<Column['values'][number]>,
  things: Things,
  tolerance: number,
): Typical {
  const { check, name, kind, unit, better = 'higher', subjects, values } = column;
  const typical = formatMeasurement({ value: usual.value, unit });
  const ordered = kind !== 'policy' && typeof usual.value === 'number';
  const undecided = usual.tied && !ordered;
  values.forEach((value, at) => {
    if (value === usual.value && !undecided) return;
    const shown = formatMeasurement({ value, unit });
    const harmless = kind
      ? ordered && direction(Number(usual.value), Number(value), better) === 'improvement'
      : ordered && Math.abs(Number(value) / Number(usual.value) - 1) <= tolerance;
    const others = undecided ? `like ${things} disagree, with no majority` : usual.phrase(things, typical);
    subjects[at]!.remarks.push({
      status: harmless ? 'warn' : 'fail',
      kind: ordered ? 'capacity' : 'policy',
      check,
      subject: name,
      message: `${name} is ${shown === typical && !undecided ? value : shown}; ${others}`,
    });
  });
  return { typical: undecided ? 'no majority' : typical };
}

function markOutliers(
  { check, name, unit, better, tolerance: own = 0, subjects, spreads }: Column,
  values: number[],
  things: Things,
  tolerance: number,
): Typical {
  const { median: middle, spread } = summarize(values);
  const typical = formatMeasurement({ value: middle, spread, unit });
  if (values.length < MIN_DEVICES) return { typical };
  const sigmas = Math.sqrt(2 * Math.log(values.length / FALSE_ALARM_RATE));
  const limit = Math.max(sigmas * spread, Math.max(tolerance, own) * Math.abs(middle));
  values.forEach((value, at) => {
    const distance = Math.abs(value - middle);
    if (!beyondNoise(distance, [spreads[at]!], limit)) return;
    const share = middle ? `${formatNumber((100 * distance) / Math.abs(middle), 2)}% ` : '';
    const worse = direction(middle, value, better) !== 'improvement';
    subjects[at]!.remarks.push({
      status: worse ? 'fail' : 'warn',
      kind: 'outlier',
      check,
      subject: name,
      message: `${name} is ${formatMeasurement({ value, unit })}, ${share}${value > middle ? 'above' : 'below'} the ${typical} of ${values.length} like ${things}`,
      advice: worse && things === 'GPUs' ? ADVICE : undefined,
      distance: middle ? distance / Math.abs(middle) : 0,
    });
  });
  const sorted = Float64Array.from(values).sort();
  const length = Math.min(values.length, MAX_PERCENTILES);
  const percentiles = Array.from(
    { length },
    (_, at) => sorted[Math.round((at * (sorted.length - 1)) / (length - 1))]!,
  );
  return { typical, percentiles };
}

function judge(column: Column, things: Things, tolerance: number): Typical | undefined {
  const { kind, values } = column;
  const numbers = values.every((value) => typeof value === 'number') ? values : undefined;
  if (kind === 'performance') return numbers && markOutliers(column, numbers, things, tolerance);
  const usual = commonest(values);
  if (kind) return markDifferent(column, usual, things, tolerance);
  // A bare value does not say what it is. It is taken as exact if half of the devices, and two at least,
  // agree on a word or a whole number.
  const agreed = usual.count >= Math.max(values.length / 2, Math.min(values.length, 2));
  const exact = agreed && (!numbers || numbers.every(Number.isInteger));
  return exact
    ? markDifferent(column, usual, things, tolerance)
    : numbers && markOutliers(column, numbers, things, tolerance);
}

/**
 * Marks the GPUs or nodes whose value of one measurement is odd, and says what is usual. However well the others
 * agree, a noisy figure within `tolerance` of theirs is not worth an operator's time.
 */
export function markOddFigures(column: Column, things: Things, tolerance: number): TypicalFigure | undefined {
  const typical = judge(column, things, tolerance);
  const { check, name, unit, values } = column;
  return typical && { check, name, unit, devices: values.length, ...typical };
}
