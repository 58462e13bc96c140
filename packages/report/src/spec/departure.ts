import type { Result } from '../report.js';
import { worstStatus } from '../status.js';

/** One way in which a node is not what the spec says, or in which its report does not show that it is. */
export interface Departure {
  status: 'fail' | 'inconclusive';
  /** Such as `memory is 40 GiB`. */
  seen: string;
  /** Such as `80 GiB`. */
  expected: string;
  /** Both in fewer words, where there are such. */
  summary?: string;
  advice: string;
}

/** For a fact that a report of an earlier release, or of another tool, does not state. */
export function unstated(what: string, expected: string): Departure {
  const advice = 'Check the node again with this release of gpu check.';
  return { status: 'inconclusive', seen: `the report does not state its ${what}`, expected, advice };
}

/** The one result for all that was asked under an id. `passed` is its summary if nothing departs. */
export function resultOf(id: string, device: number | null, departures: Departure[], passed: string): Result {
  if (departures.length === 0) return { id, device, measurements: {}, status: 'pass', summary: passed };
  const joined = (text: (one: Departure) => string, separator = '; '): string =>
    [...new Set(departures.map(text))].join(separator);
  const bySeen = (seen: string): string =>
    departures.flatMap((one) => (one.seen === seen ? one.expected : [])).join(', ');
  return {
    id,
    device,
    measurements: {},
    status: worstStatus(departures.map(({ status }) => status)),
    summary: joined(({ seen, summary }) => summary ?? `${seen}, and the spec asks for ${bySeen(seen)}`),
    expected: joined(({ expected }) => expected),
    seen: joined(({ seen }) => seen),
    advice: joined(({ advice }) => advice, ' '),
  };
}
