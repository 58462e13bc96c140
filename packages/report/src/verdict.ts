/** What a report comes to for an operator: one status, one line of reason, and one thing to do. */
import { formatCount, formatRanges } from '@gpu/core';
import { markEmulated } from './identity.js';
import type { Action, Report, Result, RunVerdict } from './report.js';
import { countStatuses, worstStatus, type Status } from './status.js';
import { terminalSafe } from './terminal.js';

/** From the least to the most that is asked of an operator. */
const ACTIONS: readonly Action[] = ['none', 'watch', 'recheck', 'reset', 'reboot', 'drain'];

const USUAL_ACTIONS: Record<Status, Action> = {
  fail: 'drain',
  error: 'drain',
  inconclusive: 'recheck',
  warn: 'watch',
  pass: 'none',
  skip: 'none',
};

const MOST_REASON_CHARACTERS = 200;

/** The action that a result states, or else the one for its status. */
export function actionOf({ action, status }: Result): Action {
  return action && ACTIONS.includes(action) ? action : USUAL_ACTIONS[status];
}

/** A GPU's index depends on which GPUs a process may see, so its address is given too. */
function subjectOf({ device, id }: Result, { devices }: Report): string {
  if (device === null) return id;
  const address = devices.find(({ index }) => index === device)?.pciBusId;
  return `GPU ${device}${address ? ` (${address})` : ''} ${id}`;
}

/** The end is kept whole, and the start is cut to make room for it. */
function line(start: string, end: string, { devices }: Report): string {
  const emulated = devices.some((device) => device.emulated);
  const tail = markEmulated(end, emulated);
  const characters = Array.from(terminalSafe(start));
  const room = MOST_REASON_CHARACTERS - tail.length;
  return (
    (characters.length > room ? `${characters.slice(0, room - 3).join('')}...` : characters.join('')) + tail
  );
}

/** The verdict of a whole run. Of its worst results, the first that asks the most gives the reason and the action. */
export function verdictOf(report: Report): RunVerdict {
  const { results, devices, visibleDevices } = report;
  const statuses = results.map((result) => result.status);
  const status = worstStatus(statuses);
  if (status === 'pass') {
    const among = visibleDevices === undefined ? '' : ` of ${visibleDevices}`;
    const counts = `${countStatuses(statuses)} on ${formatCount(devices.length, 'GPU')}${among}`;
    return { status, action: 'none', reason: line(counts, '', report) };
  }
  const worst = results.filter((result) => USUAL_ACTIONS[result.status] === USUAL_ACTIONS[status]);
  const urgency = (result: Result): number => ACTIONS.indexOf(actionOf(result));
  const [lead] = worst.sort((a, b) => urgency(b) - urgency(a));
  const cause = lead ? `${subjectOf(lead, report)}: ${lead.summary}` : 'no results';
  if (!lead || status === 'skip') {
    return { status, action: 'recheck', reason: line(`nothing was checked; ${cause}`, '', report) };
  }
  const others = worst.flatMap(({ device }) => (device === lead.device ? [] : (device ?? [])));
  const also = others.length > 0 ? `; also GPU ${formatRanges(others)}` : '';
  return { status, action: actionOf(lead), reason: line(cause, also, report) };
}

/** The report with its `verdict`, and an `action` on each result that calls for one. Call it after adding results. */
export function withVerdict(report: Report): Report {
  const results = report.results.map((result) =>
    actionOf(result) === 'none' ? result : { ...result, action: actionOf(result) },
  );
  return { ...report, verdict: verdictOf(report), results };
}
