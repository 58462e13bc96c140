/** A check may be plain JavaScript. What it gives is held to its types, so that it cannot spoil the report. */
import { invalid } from '@gpu/core';
import type { Check, CheckSetting, Verdict } from './check.js';

const UNEXPLAINED: readonly unknown[] = ['pass', 'skip'];
const STATUSES = [...UNEXPLAINED, 'warn', 'fail', 'inconclusive'];

/** The verdict's own fields, once it has a status and explains itself. The runner holds the rest to the report's schema. */
export function soundVerdict(id: string, verdict: unknown): Verdict {
  const fields = Object(verdict) as Record<string, unknown>;
  const { status, summary, measurements, expected, seen, advice, action, evidence, suspectUnits } = fields;
  const refuse = (field: string, shape: string): Error =>
    invalid(`${field} in the verdict of ${id}`, shape, fields[field]);
  if (!STATUSES.includes(status)) throw refuse('status', `one of ${STATUSES.join(', ')}`);
  for (const field of ['summary', 'expected', 'seen', 'advice']) {
    const mayLack = field !== 'summary' && UNEXPLAINED.includes(status) && fields[field] === undefined;
    if (!mayLack && typeof fields[field] !== 'string') throw refuse(field, 'a string');
  }
  if (action !== undefined && action !== 'reset' && action !== 'reboot')
    throw refuse('action', 'reset or reboot');
  return { status, summary, measurements, expected, seen, advice, action, evidence, suspectUnits } as Verdict;
}

/** The verdict of a check that cannot run here. `false` and `null`, as `&&` and `?:` give, are no reason. */
export function skipVerdict(check: Check, setting: CheckSetting): Verdict | undefined {
  const reason: unknown = check.skip?.(setting);
  if (!reason) return undefined;
  if (typeof reason !== 'string') throw invalid(`what skip of ${check.id} returns`, 'a reason', reason);
  return { status: 'skip', summary: reason };
}
