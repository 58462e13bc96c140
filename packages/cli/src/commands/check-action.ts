import {
  loadChecks,
  reportOfNoStart,
  runChecks,
  type Check,
  type RunEvent,
  type RunOptions,
} from '@gpu/check';
import { checkListKind } from '@gpu/check/kinds';
import { checks as coopChecks } from '@gpu/coop-streams';
import { GpuError } from '@gpu/core';
import { checks as cotenantChecks } from '@gpu/cotenant';
import { checks as healthChecks } from '@gpu/health';
import { checks as oversubChecks } from '@gpu/hmm-oversub';
import { checks as occupancyChecks } from '@gpu/occupancy/device';
import { renderReport, reportKind, withVerdict, type Report } from '@gpu/report';
import { announceFallback } from '../device.js';
import { printError } from '../errors.js';
import { abortOnInterrupt } from '../interrupt.js';
import { inMs, timeoutMsOf } from '../options.js';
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

function runOptionsOf(flags: CheckFlags): RunOptions {
  const { backend, fallback, level, only, skip, nodeName, expectDevices, scale, expect, allowManaged } =
    flags;
  return {
    backend,
    fallback,
    devices: flags.device,
    level,
    only,
    skip,
    nodeName,
    expectDevices,
    scale,
    tolerance: flags.tolerance && flags.tolerance / 100,
    options: { expect, allowManaged, durationMs: inMs(flags.duration) },
    timeoutMs: timeoutMsOf(flags),
    deadlineMs: inMs(flags.deadline),
  };
}

/** Reads the spec, if there is one, and gives what adds its results to a report. */
async function specJudge(
  { spec: path }: CheckFlags,
  checks: readonly Check[],
): Promise<(report: Report) => Report> {
  if (path === undefined) return (report) => report;
  const { compileSpec, readSpec } = await import('@gpu/report/spec');
  const judge = compileSpec(await readSpec(path, { checks: checks.map(({ id }) => id) }));
  // With no list of devices there is nothing to hold to it.
  return (report) =>
    report.devices.length === 0
      ? report
      : withVerdict({ ...report, results: [...report.results, ...judge(report)] });
}

function warnOfIdleFlags(flags: CheckFlags, checks: readonly Check[], report: Report): void {
  if (report.interrupted) return;
  const ran = checks.filter(({ id }) => report.results.some((result) => result.id === id));
  if (flags.duration && ran.every(({ durationMs }) => durationMs === undefined)) {
    warn('--duration had no effect, since no burn was run; add --level burn.');
  }
  if (flags.tolerance !== undefined && !ran.some(({ siblingFloors }) => siblingFloors)) {
    warn("--tolerance had no effect, since no check compared the GPUs' speeds; add --level full.");
  }
}

export async function check(flags: CheckFlags): Promise<void> {
  const checks = [...BUILT_IN, ...(await Promise.all((flags.load ?? []).map(loadChecks))).flat()];
  if (flags.list) return list(checks, flags);
  const heldToSpec = await specJudge(flags, checks);

  using interrupt = abortOnInterrupt();
  const options = { ...runOptionsOf(flags), signal: interrupt.signal, onEvent: follow(flags, checks) };
  const startedAt = new Date();
  showProgress('Starting the driver');
  let report: Report;
  try {
    report = heldToSpec(await runChecks(checks, options));
  } catch (error) {
    if (!(error instanceof GpuError) || error.code === 'invalid-argument') throw error;
    const status = (process.exitCode = printError(error));
    // As text on standard output, the report would only repeat the error.
    if (flags.format === 'text' && flags.output === undefined) return;
    return printDocument(reportKind, reportOfNoStart(error, options, startedAt), flags, {
      status,
      summary: '',
    }).catch((unwritten: unknown) => void printError(unwritten));
  }
  warnOfIdleFlags(flags, checks, report);
  await printDocument(reportKind, report, flags);
  // A log or a mail from cron then names the GPU too.
  if (flags.output !== undefined && flags.output !== '-' && process.exitCode !== 0) {
    note(renderReport(report, 'reason').trimEnd());
  }
}
