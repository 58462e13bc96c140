/** The result of `work`, or undefined once the time has passed or one of the signals has fired. The work goes on. */
export async function within<T>(
  work: Promise<T>,
  timeoutMs: number | undefined,
  ...signals: (AbortSignal | undefined)[]
): Promise<T | undefined> {
  let giveUp!: () => void;
  const givenUp = new Promise<undefined>((resolve) => (giveUp = () => resolve(undefined)));
  const timer = timeoutMs === undefined ? undefined : setTimeout(giveUp, timeoutMs);
  for (const signal of signals) signal?.addEventListener('abort', giveUp);
  if (signals.some((signal) => signal?.aborted)) giveUp();
  try {
    return await Promise.race([work, givenUp]);
  } finally {
    clearTimeout(timer);
    for (const signal of signals) signal?.removeEventListener('abort', giveUp);
  }
}
