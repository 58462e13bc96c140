import { formatList, InputError, invalid } from '@gpu/core';
import type { Locate, Path, Scenario } from './scenario.js';

function requireUnique(items: readonly { name: string }[], list: string, locate: Locate): void {
  items.forEach(({ name }, at) => {
    if (items.findIndex((item) => item.name === name) < at) {
      throw invalid(locate([list, at, 'name']), `unique among the ${list}`, name, 'invalid-scenario');
    }
  });
}

function requireKnown(name: string, names: string[], noun: string, place: string): void {
  if (names.includes(name)) return;
  throw invalid(place, `the name of a ${noun} (${formatList(names, 12)})`, name, 'invalid-scenario');
}

/** Refuses a name that is used twice, or that names nothing. */
export function checkNames({ streams, launches, expect = [] }: Scenario, locate: Locate): void {
  requireUnique(streams ?? [], 'streams', locate);
  requireUnique(launches, 'launches', locate);
  const launchNames = launches.map(({ name }) => name);
  const requireLaunches = (names: readonly string[], path: Path): void =>
    names.forEach((name, at) => requireKnown(name, launchNames, 'launch', locate([...path, at])));

  launches.forEach(({ stream, waitFor = [] }, at) => {
    requireLaunches(waitFor, ['launches', at, 'waitFor']);
    if (stream === undefined || !streams) return;
    const streamNames = streams.map(({ name }) => name);
    requireKnown(stream, streamNames, 'stream', locate(['launches', at, 'stream']));
  });
  expect.forEach((expectation, at) => {
    if ('overlaps' in expectation) requireLaunches(expectation.overlaps, ['expect', at, 'overlaps']);
    else if ('after' in expectation) requireLaunches(expectation.after, ['expect', at, 'after']);
    else {
      requireLaunches(expectation.ratio.of, ['expect', at, 'ratio', 'of']);
      requireLaunches(expectation.ratio.to, ['expect', at, 'ratio', 'to']);
    }
  });
}

/**
 * The launches' indices in an order in which each follows all that it waits for, and otherwise as written.
 * Queued so, they cannot deadlock, however the runtime shares its hardware queues among streams.
 */
export function submissionOrder({ launches }: Scenario, locate: Locate): number[] {
  const streamOf = (at: number): string => launches[at]!.stream ?? launches[at]!.name;
  const order = new Set<number>();
  const visit = (at: number, trail: number[]): void => {
    if (order.has(at)) return;
    if (trail.includes(at)) throw cycle([...trail.slice(trail.indexOf(at)), at]);
    const before = launches.findLastIndex((_, other) => other < at && streamOf(other) === streamOf(at));
    if (before >= 0) visit(before, [...trail, at]);
    for (const awaited of launches[at]!.waitFor ?? []) {
      const other = launches.findIndex(({ name }) => name === awaited);
      visit(other, [...trail, at]);
    }
    order.add(at);
  };
  const waits = (at: number, other: number): boolean =>
    launches[at]!.waitFor?.includes(launches[other]!.name) ?? false;
  const cycle = (ring: number[]): InputError => {
    const steps = ring.slice(1).map((other, step) => {
      const [at, name] = [ring[step]!, launches[other]!.name];
      return waits(at, other) ? `waits for ${name}` : `follows ${name} in the stream ${streamOf(at)}`;
    });
    const culprit = ring.find((at, step) => waits(at, ring[step + 1]!))!;
    return new InputError(
      'scenario-cycle',
      `${locate(['launches', culprit, 'waitFor'])} makes a cycle of waits: ` +
        `${launches[ring[0]!]!.name} ${steps.join(', which ')}`,
    );
  };
  launches.forEach((_, at) => visit(at, []));
  return [...order];
}
