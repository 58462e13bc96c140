import type { Verdict } from '@gpu/check';

/** A sentence as a line of `gpu check`, which has no capital and no full stop. */
export function asSummary(sentence: string): string {
  return sentence.replace(/^[A-Z](?=[a-z ])/, (capital) => capital.toLowerCase()).replace(/\.$/, '');
}

export function summarized(verdict: Verdict): Verdict {
  return { ...verdict, summary: asSummary(verdict.summary) };
}
