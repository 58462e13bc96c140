import { beyondNoise, distinct, formatNumber } from '@gpu/core';
import type { Cell, SweepSeries } from '@gpu/report';

/** The fastest curve at one ratio, or several where they cannot be told apart. */
export interface Best {
  readonly ratio: number;
  readonly names: string[];
  readonly throughput: number;
  /** How many times faster it is than the fastest of the slower curves. Absent if there are none. */
  readonly lead?: number;
}

/** Two runs differ by this much even where the passes of each agree. */
const LEAST_DIFFERENCE = 0.02;

/** Only points whose data was right count. A difference within the noise is none. */
export function bestOf(series: readonly SweepSeries[]): Best[] {
  const measured = series.flatMap(({ name, points }) =>
    points.flatMap(({ x, median, spread, status }) =>
      status === 'ok' && median !== null ? [{ name, x, median, spread: spread ?? 0 }] : [],
    ),
  );
  return distinct(measured.map(({ x }) => x)).map((ratio) => {
    const rivals = measured.filter(({ x }) => x === ratio);
    const top = rivals.reduce((best, rival) => (rival.median > best.median ? rival : best));
    const behind = rivals.filter(({ median, spread }) =>
      beyondNoise(top.median - median, [top.spread, spread], LEAST_DIFFERENCE * top.median),
    );
    return {
      ratio,
      names: rivals.filter((rival) => !behind.includes(rival)).map(({ name }) => name),
      throughput: top.median,
      ...(behind.length > 0 && { lead: top.median / Math.max(...behind.map(({ median }) => median)) }),
    };
  });
}

export function describeBest({ ratio, names, throughput, lead }: Best): string {
  const rate = `${formatNumber(throughput, 3)} GB/s`;
  if (names.length === 1 && !lead) {
    return `At ${formatNumber(ratio)} ×, only ${names[0]} has a figure to rely on, ${rate}.`;
  }
  const who =
    names.length > 1
      ? `${new Intl.ListFormat('en-GB').format(names)} are level, at ${rate}`
      : `${names[0]} is best, at ${rate}`;
  return `At ${formatNumber(ratio)} ×, ${who}${lead ? `, ${formatNumber(lead, 3)} × the next` : ''}.`;
}

export function bestCell(best: readonly Best[], ratio: number): Cell {
  return best.find((candidate) => candidate.ratio === ratio)?.names.join(' = ') ?? null;
}
