import { loadChecks, runChecks, type Check, type RunEvent } from '@gpu/check';
import { checks as coopChecks } from '@gpu/coop-streams';
import { checks as cotenantChecks } from '@gpu/cotenant';
import { checks as oversubChecks } from '@gpu/hmm-oversub';
import { checks as occupancyChecks } from '@gpu/occupancy/device';
import { exitStatus, renderJson, renderReport, renderTable, requireOneOf } from '@gpu/report';
import { announceFallback } from '../device.js';
import { abortOnInterrupt } from '../interrupt.js';
import { timeoutMsOf } from '../options.js';
import { conclude, emit, note, textOptions } from '../output.js';
import { Progress } from '../progress.js';
import { Status } from '../status.js';
import type { CheckFlags } from './check.js';

const builtIn: readonly Check[] = [...occupancyChecks, ...cotenantChecks, ...coopChecks, ...oversubChecks];

function follow(flags: CheckFlags, progress: Progress): (event: RunEvent) => void {
  let [total, done] = [0, 0];
  return (event) => {
    switch (event.type) {
      case 'devices':
        total = event.total;
        progress.clear();
        return announceFallback(flags, event.devices[0]!);
      case 'start':
      case 'progress': {
        const detail = event.type === 'progress' ? `: ${event.message}` : '';
        return progress.show(`[${done + 1}/${total}] device ${event.device}  ${event.id}${detail}`);
      }
      case 'result':
        done++;
        return;
      case 'output':
        progress.clear();
        return note(event.text.trimEnd());
    }
  };
}

function listOfChecks(checks: readonly Check[], flags: CheckFlags): string {
  const format = requireOneOf('with --list, --format', flags.format, ['text', 'json', 'csv', 'markdown']);
  if (format === 'json') {
    return renderJson({ schemaVersion: 1, checks: checks.map(({ id, title }) => ({ id, title })) });
  }
  const table = { columns: ['Check', 'Promise'], rows: checks.map(({ id, title }) => [id, title]) };
  return renderTable(table, format, textOptions(flags));
}

export async function check(flags: CheckFlags): Promise<void> {
  const checks = [...builtIn, ...(await Promise.all((flags.load ?? []).map(loadChecks))).flat()];
  if (flags.list) return emit(listOfChecks(checks, flags), flags);

  const { backend, fallback, device, only, expectDevices, scale, expect, allowManaged } = flags;
  using interrupt = abortOnInterrupt();
  using progress = new Progress();
  progress.show('Starting the driver');
  const report = await runChecks(checks, {
    backend,
    fallback,
    device,
    only,
    expectDevices,
    scale,
    options: { expect, allowManaged },
    timeoutMs: timeoutMsOf(flags),
    signal: interrupt.signal,
    onEvent: follow(flags, progress),
  });
  progress.clear();
  const status = interrupt.signal.aborted ? Status.interrupted : exitStatus(report);
  await conclude((format, text) => renderReport(report, format, text), flags, status);
}
