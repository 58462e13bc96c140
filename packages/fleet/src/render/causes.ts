import { isHealthy, STATUSES, type NodeNote } from '@gpu/report';
import type { Finding, Fleet } from '../fleet.js';

/** What each kind of finding is called, from its check and its subject. */
const CAUSES: Record<Finding['kind'], (check: string, subject: string) => string> = {
  verdict: (check) => check || 'a check',
  'no-result': () => 'no result',
  unreadable: () => 'unreadable file',
  'device-count': () => 'number of GPUs',
  emulated: () => 'emulated GPU',
  unchecked: (check) => (check ? 'checks not run' : 'GPUs not checked'),
  capacity: (check, subject) => `odd ${subject || 'capacity'} in ${check}`,
  policy: (check, subject) => `odd ${subject || 'policy'} in ${check}`,
  outlier: (check) => `speed in ${check}`,
  version: (_, subject) => `another ${subject || 'version'}`,
  duplicate: (_, subject) => `same ${subject || 'host'} twice`,
  'rare-kind': () => 'rare kind of GPU',
  age: () => 'age of the report',
};

/**
 * Within a status, a check's own verdict comes first. A node that only lacks a check or is only slow comes after
 * every one that is broken, missing or silent, and so after the errors.
 */
function rankOf({ status, kind, check }: Finding): number {
  const slow = kind === 'outlier' || check === 'spec.floors' || check === 'health.bandwidth';
  const own = kind === 'verdict' && !check?.startsWith('spec.');
  const gravity = kind === 'unchecked' ? 2 : slow && status !== 'error' ? 3 : own ? 0 : 1;
  return 4 * STATUSES.indexOf(status === 'fail' && gravity >= 2 ? 'error' : status) + gravity;
}

export function notesOf({ findings }: Fleet): NodeNote[] {
  return findings.map((finding) => {
    const { node, device, status, kind, check, subject = '', message, advice } = finding;
    const cause = CAUSES[kind](check ?? '', subject);
    const heading = isHealthy(status) ? 'Worth knowing' : 'Needs attention';
    // One cause stands for all the checks that a node lacks, so each text names its own.
    const said = kind === 'unchecked' && check ? { text: `${check} ${message}` } : { check, text: message };
    return { heading, node, device, status, cause, rank: rankOf(finding), ...said, advice };
  });
}
