/** What went wrong first. When a `using` disposal throws too, the language hides that inside a `SuppressedError`. */
export function firstCause(error: unknown): unknown {
  const { name, suppressed } = Object(error) as { name?: unknown; suppressed?: unknown };
  return name === 'SuppressedError' ? firstCause(suppressed) : error;
}
