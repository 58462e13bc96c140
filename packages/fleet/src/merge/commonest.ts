import { groupBy } from '@gpu/core';

/** What most of some like things have. */
export interface Commonest<Value> {
  value: Value;
  count: number;
  /** Another value is as common. */
  tied: boolean;
  /** The end of a finding about one that differs: `7 of 8 like GPUs have 132`. `shown` stands in for the value. */
  phrase(things: 'nodes' | 'GPUs', shown?: string): string;
}

/** The value that occurs most, and how often. Of numbers that tie, the largest. */
export function commonest<Value>(values: readonly Value[]): Commonest<Value> {
  const counts = [...groupBy(values, (value) => value)].map(([value, { length }]) => ({
    value,
    count: length,
  }));
  const [first, second] = counts.sort((a, b) => b.count - a.count || Number(b.value) - Number(a.value) || 0);
  const { value, count } = first!;
  return {
    value,
    count,
    tied: count === second?.count,
    phrase: (things, shown = String(value)) => `${count} of ${values.length} like ${things} have ${shown}`,
  };
}
