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

const COUNTED: Record<Status, string> = {
  fail: 'failed',
  error: 'erred',
  inconclusive: 'inconclusive',
  warn: 'warned',
  pass: 'passed',
  skip: 'skipped',
};

/** `1 failed, 13 passed`. */
export function countStatuses(statuses: readonly Status[]): string {
  const counts = STATUSES.filter((one) => statuses.includes(one)).map(
    (one) => `${statuses.filter((other) => other === one).length} ${COUNTED[one]}`,
  );
  return counts.join(', ') || 'no results';
}

const EXIT_STATUS = { fail: 1, error: 1, inconclusive: 4, warn: 0, pass: 0, skip: 3 } as const;

/** The exit status for a report: 1 failed or erred, 4 inconclusive, 3 no usable GPU or nothing checked, else 0. */
export function exitStatus(report: {
  results: readonly { id?: string; status: Status }[];
  devices?: readonly unknown[];
}): 0 | 1 | 3 | 4 {
  const { results, devices } = report;
  const driverFailed = results.some(({ id, status }) => id === 'node.driver' && status === 'error');
  if (driverFailed && devices?.length === 0) return 3;
  return EXIT_STATUS[worstStatus(results.map((result) => result.status))];
}
