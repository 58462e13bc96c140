import { loadChecks, runChecks, type Check, type RunEvent } from '@gpu/check';
import { checkListKind } from '@gpu/check/kinds';
import { checks as coopChecks } from '@gpu/coop-streams';
import { checks as cotenantChecks } from '@gpu/cotenant';
import { checks as healthChecks } from '@gpu/health';
import { checks as oversubChecks } from '@gpu/hmm-oversub';
import { checks as occupancyChecks } from '@gpu/occupancy/device';
import { reportKind } from '@gpu/report';
import { announceFallback } from '../device.js';
import { abortOnInterrupt } from '../interrupt.js';
import { timeoutMsOf } from '../options.js';
import { note, printDocument, warn } from '../output.js';
import { showProgress, showsProgress } from '../progress.js';
import type { CheckFlags } from './check.js';

const BUILT_IN: readonly Check[] = [
  ...healthChecks,
  ...occupancyChecks,
  ...cotenantChecks,
  ...coopChecks,
  ...oversubChecks,
];

/** A log gets a line from a check that has run this long, and again after each such time. */
const LOG_INTERVAL_MS = 10_000;

function follow(flags: CheckFlags, checks: readonly Check[]): (event: RunEvent) => void {
  const ofNode = new Set(checks.filter(({ scope }) => scope === 'node').map(({ id }) => id));
  let [total, started, loggedAt] = [0, 0, 0];
  const line = ({ id, device }: { id: string; device: number }): string =>
    `[${started}/${total}] ${ofNode.has(id) ? 'all devices' : `device ${device}`}  ${id}`;
  return (event) => {
    switch (event.type) {
      case 'devices':
        total = event.total;
        return announceFallback(flags, event.devices[0]!);
      case 'start':
        started++;
        loggedAt = performance.now();
        return showProgress(line(event));
      case 'progress':
        if (showsProgress()) return showProgress(`${line(event)}: ${event.message}`);
        if (performance.now() - loggedAt < LOG_INTERVAL_MS) return;
        loggedAt = performance.now();
        return note(`${line(event)}: ${event.message}`);
      case 'result':
        return;
      case 'output':
        return note(event.text.trimEnd());
    }
  };
}

function list(checks: readonly Check[], flags: CheckFlags): Promise<void> {
  const listed = checks.map(({ id, title, level = 'quick' }) => ({ id, title, level }));
  return printDocument(checkListKind, { schemaVersion: 1, kind: 'check-list', checks: listed }, flags);
}

export async function check(flags: CheckFlags): Promise<void> {
  const checks = [...BUILT_IN, ...(await Promise.all((flags.load ?? []).map(loadChecks))).flat()];
  if (flags.list) return list(checks, flags);

  const { backend, fallback, device, level, only, duration, expectDevices, scale, expect, allowManaged } =
    flags;
  using interrupt = abortOnInterrupt();
  showProgress('Starting the driver');
  const report = await runChecks(checks, {
    backend,
    fallback,
    device,
    level,
    only,
    expectDevices,
    scale,
    options: { expect, allowManaged, durationMs: duration && Math.ceil(duration * 1000) },
    timeoutMs: timeoutMsOf(flags),
    signal: interrupt.signal,
    onEvent: follow(flags, checks),
  });
  const timed = checks.filter(({ durationMs }) => durationMs !== undefined);
  if (duration && !report.results.some((result) => timed.some(({ id }) => id === result.id))) {
    warn('--duration had no effect, since no burn was run; add --level burn.');
  }
  await printDocument(reportKind, report, flags);
}
