import { isHealthy, STATUSES, type NodeNote } from '@gpu/report';
import type { Finding, Fleet } from '../fleet.js';

/** What each kind of finding is called, from its check and its subject. */
const CAUSES: Record<Finding['kind'], (check: string, subject: string) => string> = {
  verdict: (check) => check || 'a check',
  'no-result': () => 'no result',
  unreadable: () => 'unreadable file',
  'device-count': () => 'number of GPUs',
  emulated: () => 'emulated GPU',
  unchecked: (check) => (check ? `${check} not run` : 'GPUs not checked'),
  capacity: (check, subject) => `odd ${subject || 'capacity'} in ${check}`,
  policy: (check, subject) => `odd ${subject || 'policy'} in ${check}`,
  outlier: (check) => `speed in ${check}`,
  version: (_, subject) => `another ${subject || 'version'}`,
  duplicate: (_, subject) => `same ${subject || 'host'} twice`,
  'rare-kind': () => 'rare kind of GPU',
  age: () => 'age of the report',
};

/** A GPU that is only slow comes after every one that is broken, missing or silent. */
function rankOf({ status, kind, check }: Finding): number {
  const slow = kind === 'outlier' || check === 'spec.floors' || check === 'health.bandwidth';
  const place = slow && status === 'fail' ? STATUSES.indexOf('error') : STATUSES.indexOf(status);
  return 3 * place + (slow ? 2 : kind === 'verdict' && !check?.startsWith('spec.') ? 0 : 1);
}

export function notesOf({ findings }: Fleet): NodeNote[] {
  return findings.map((finding) => {
    const { node, device, status, kind, check, subject = '', message, advice } = finding;
    const cause = CAUSES[kind](check ?? '', subject);
    const heading = isHealthy(status) ? 'Worth knowing' : 'Needs attention';
    return { heading, node, device, status, cause, rank: rankOf(finding), check, text: message, advice };
  });
}
