import { describeMeasurement, formatMeasurement } from '../measurement.js';
import { nearKey } from '../near-key.js';
import type { Result } from '../report.js';
import { isHealthy } from '../status.js';
import type { Departure } from './departure.js';

const PREFIXES: Record<string, number> = { k: 1e3, K: 1e3, M: 1e6, G: 1e9, T: 1e12, P: 1e15 };

const SLOW =
  "Compare the GPU's clocks, power limit, temperature and links with a good node's; nvidia-smi -q or amd-smi shows them.";
const CORRECT = 'Correct the floor in the spec.';

/** `GB/s` is 1e9 of `B/s`. */
function scaleOf(unit: string): [factor: number, base: string] {
  const factor = unit.length > 1 && PREFIXES[unit[0]!];
  return factor ? [factor, unit.slice(1)] : [1, unit];
}

/** A floor in the unit of its measurement, or undefined if its own unit is of another kind. */
function floorIn(unit: string | undefined, floor: number | string): number | undefined {
  if (typeof floor === 'number') return floor;
  const [, digits, stated] = /^([\d.]+)\s*(.*)$/.exec(floor)!;
  if (!stated || stated === unit) return Number(digits);
  const [[from, base], [to, wanted]] = [scaleOf(stated), scaleOf(unit ?? '')];
  return base === wanted ? Number(digits) * (from / to) : undefined;
}

/** Why a check gave no figure that counts. */
function unmeasured(id: string, result: Result | undefined, ran: string[]): Omit<Departure, 'expected'> {
  if (result) {
    const seen = `${id} ${result.status === 'skip' ? 'was skipped' : 'gave no sound figure'}`;
    return { status: 'inconclusive', seen, advice: `See the result of ${id}, and run it again.` };
  }
  const near = nearKey(id, ran);
  const advice = `Run gpu check at a level that has ${id}, as gpu check --list shows, or use a spec without that floor.`;
  return {
    status: 'inconclusive',
    seen: `${id} was not run`,
    advice: near ? `${advice} Did you mean ${near}?` : advice,
  };
}

function departure(
  id: string,
  name: string,
  floor: number | string,
  results: Map<string, Result>,
): Departure | [] {
  const result = results.get(id);
  const asked = `${name} of at least ${floor}`;
  const sound = isHealthy(result?.status);
  if (!result || !Object.hasOwn(result.measurements, name)) {
    if (!sound) return { ...unmeasured(id, result, [...results.keys()]), expected: asked };
    const names = Object.keys(result!.measurements);
    const near = nearKey(name, names);
    const advice = near
      ? `Did you mean ${near}? ${CORRECT}`
      : `Here ${id} measured ${names.join(', ') || 'nothing'}. Find out why, or correct the spec.`;
    return { status: 'fail', seen: `${id} has no measurement ${name}`, expected: asked, advice };
  }
  const { value, unit, better } = describeMeasurement(result.measurements[name]!);
  const least = floorIn(unit, floor);
  const unfit =
    (typeof value !== 'number' && 'no number') ||
    (better === 'lower' && 'better when it is lower') ||
    (least === undefined && 'in another unit');
  if (!unfit && (value as number) >= least!) return [];
  const seen = `${name} is ${formatMeasurement({ value, unit })}`;
  if (unfit) return { status: 'fail', seen: `${seen}, which is ${unfit}`, expected: asked, advice: CORRECT };
  // A disturbed GPU is slower than it can be, so only a figure that reaches the floor shows anything.
  if (result.status === 'inconclusive') return { ...unmeasured(id, result, []), expected: asked };
  const shown = formatMeasurement({ value: least!, unit });
  return {
    status: 'fail',
    seen,
    expected: asked,
    summary: `${seen}, under the floor of ${shown}`,
    advice: result.device === null ? `See the result of ${id}, and compare it with a good node's.` : SLOW,
  };
}

/** Holds the results of one GPU or of the node, by their ids, to some floors. A floor that has no figure is never met. */
export function floorDepartures(
  floors: [check: string, floors: Record<string, number | string>][],
  results: Map<string, Result>,
): Departure[] {
  return floors.flatMap(([id, ofCheck]) =>
    Object.entries(ofCheck).flatMap(([name, floor]) => departure(id, name, floor, results)),
  );
}
