/** Every verdict, worst first. */
export const STATUSES = ['fail', 'error', 'inconclusive', 'warn', 'pass', 'skip'] as const;

/**
 * A check's verdict. `warn` is a healthy GPU with something to know, `inconclusive` a disturbed
 * measurement, and `error` a check that could not finish.
 */
export type Status = (typeof STATUSES)[number];

/** Whether a verdict shows a GPU to be healthy. */
export function isHealthy(status: Status | undefined): boolean {
  return status === 'pass' || status === 'warn';
}

/** The worst of some verdicts; `skip` when there are none. */
export function worstStatus(statuses: readonly Status[]): Status {
  return STATUSES.find((status) => statuses.includes(status)) ?? 'skip';
}

const EXIT_STATUS = { fail: 1, error: 1, inconclusive: 4, warn: 0, pass: 0, skip: 3 } as const;

/** The exit status for a report: 1 failed or erred, 4 inconclusive, 3 nothing could be checked, else 0. */
export function exitStatus(report: { results: readonly { status: Status }[] }): 0 | 1 | 3 | 4 {
  return EXIT_STATUS[worstStatus(report.results.map((result) => result.status))];
}
