/** The value that occurs most, and how often. Of numbers that tie, the largest. */
export function commonest<Value>(values: readonly Value[]): { value: Value; count: number; tied: boolean } {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const [first, second] = [...counts].sort(([a, m], [b, n]) => n - m || Number(b) - Number(a) || 0);
  return { value: first![0], count: first![1], tied: first![1] === second?.[1] };
}
