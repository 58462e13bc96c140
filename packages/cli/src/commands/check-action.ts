import { loadChecks, runChecks, type Check, type RunEvent } from '@gpu/check';
import { checkListKind } from '@gpu/check/kinds';
import { checks as coopChecks } from '@gpu/coop-streams';
import { checks as cotenantChecks } from '@gpu/cotenant';
import { checks as oversubChecks } from '@gpu/hmm-oversub';
import { checks as occupancyChecks } from '@gpu/occupancy/device';
import { reportKind } from '@gpu/report';
import { announceFallback } from '../device.js';
import { abortOnInterrupt } from '../interrupt.js';
import { timeoutMsOf } from '../options.js';
import { note, printDocument } from '../output.js';
import { showProgress } from '../progress.js';
import type { CheckFlags } from './check.js';

const BUILT_IN: readonly Check[] = [...occupancyChecks, ...cotenantChecks, ...coopChecks, ...oversubChecks];

function follow(flags: CheckFlags): (event: RunEvent) => void {
  let [total, done] = [0, 0];
  return (event) => {
    switch (event.type) {
      case 'devices':
        total = event.total;
        return announceFallback(flags, event.devices[0]!);
      case 'start':
      case 'progress': {
        const detail = event.type === 'progress' ? `: ${event.message}` : '';
        return showProgress(`[${done + 1}/${total}] device ${event.device}  ${event.id}${detail}`);
      }
      case 'result':
        done++;
        return;
      case 'output':
        return note(event.text.trimEnd());
    }
  };
}

function list(checks: readonly Check[], flags: CheckFlags): Promise<void> {
  const listed = checks.map(({ id, title }) => ({ id, title }));
  return printDocument(checkListKind, { schemaVersion: 1, kind: 'check-list', checks: listed }, flags);
}

export async function check(flags: CheckFlags): Promise<void> {
  const checks = [...BUILT_IN, ...(await Promise.all((flags.load ?? []).map(loadChecks))).flat()];
  if (flags.list) return list(checks, flags);

  const { backend, fallback, device, only, expectDevices, scale, expect, allowManaged } = flags;
  using interrupt = abortOnInterrupt();
  showProgress('Starting the driver');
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
    onEvent: follow(flags),
  });
  await printDocument(reportKind, report, flags);
}
