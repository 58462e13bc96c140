import { distinct } from '@gpu/core';
import { markup, type Markup } from '../markup.js';
import type { Axis, Plot, PlotSeries } from './plot.js';
import { fitScale, type Scale } from './scale.js';
import { SERIES_COLOURS } from './style.js';

/** The inside of a plot, placed in percentages so that it stretches to any width while its text keeps its size. */
export interface Drawing {
  content: Markup;
  /** The pixels that the y axis needs to the left. */
  marginLeft: number;
}

export const CHARACTER_PIXELS = 7;
/** Past this many points, markers would hide the line. */
const MAX_MARKERS = 48;
const BAR_SHARE = 0.8;
const DASH_PIXELS = 6;
/** In percent of the width. A chosen tick that is closer than this to the last label gets none. */
const LEAST_LABEL_GAP = 3;

interface Frame {
  x: Scale;
  y: Scale;
  bars: PlotSeries[];
  /** In percent of the plot's width. */
  barWidth: number;
}

/** A y value's distance from the top. One that the axis cannot show lies on its edge. */
const top = (frame: Frame, value: number): number =>
  Number((100 - Math.min(100, Math.max(0, frame.y.percent(value) || 0))).toFixed(3));

function smallestGap(sorted: number[], otherwise: number): number {
  const gaps = sorted.slice(1).map((value, at) => value - sorted[at]!);
  return gaps.reduce((a, b) => Math.min(a, b), gaps[0] ?? otherwise);
}

/** The x values at which the outer edges of the bars lie. */
function barEdges(xs: number[], axis: Axis): number[] {
  const [to, from] = axis.scale === 'log' ? [Math.log, Math.exp] : [Number, Number];
  const half = smallestGap(xs.map(to), 1) / 2;
  return xs.flatMap((x) => [from(to(x) - half), from(to(x) + half)]);
}

function fitFrame(plot: Plot): Frame {
  const bars = plot.series.filter((series) => series.style === 'bars');
  const barXs = distinct(bars.flatMap((series) => series.points.map(({ x }) => x)));
  const points = plot.series.flatMap((series) => series.points);
  const references = plot.references ?? [];
  const xs = [...points, ...references].flatMap(({ x }) => x ?? []);
  const ys = points.flatMap(({ y, spread = 0 }) => (y === null ? [] : [y, y + spread]));
  const x = fitScale(plot.x, [...xs, ...barEdges(barXs, plot.x)], false);
  const y = fitScale(plot.y, [0, ...ys, ...references.flatMap(({ y }) => y ?? [])], true);
  const pitch = smallestGap(barXs.map(x.percent).filter(Number.isFinite), 100 / (x.ticks.length || 1));
  return { x, y, bars, barWidth: (pitch * BAR_SHARE) / bars.length };
}

function isShown(frame: Frame, x: number, y: number | null): y is number {
  return y !== null && Number.isFinite(frame.y.percent(y)) && Math.abs(frame.x.percent(x) - 50) <= 50;
}

/** Dashed lines that belong to other series often coincide. Their dashes take turns, so that each colour shows. */
function dashesOf(series: PlotSeries, all: readonly PlotSeries[]): Markup | false {
  const peers = all.filter(({ dashed, belongsTo }) => dashed && belongsTo !== undefined);
  const [turn, step] = [peers.indexOf(series), DASH_PIXELS + 2];
  return (
    turn >= 0 &&
    markup` style="stroke-dasharray: ${DASH_PIXELS} ${peers.length * step - DASH_PIXELS}; stroke-dashoffset: ${-turn * step}"`
  );
}

function line(series: PlotSeries, frame: Frame, dashes: Markup | false): Markup {
  let joined = false;
  const moves = series.points.map(({ x, y }) => {
    const from = joined;
    joined = isShown(frame, x, y);
    if (!joined) return '';
    const [across, down] = [frame.x.percent(x), top(frame, y!)];
    return from && series.style === 'steps' ? `H${across}V${down}` : `${from ? 'L' : 'M'}${across} ${down}`;
  });
  return markup`<svg viewBox="0 0 100 100" preserveAspectRatio="none" overflow="visible"><path d="${moves}"${dashes}/></svg>`;
}

function note(text: string, across: number, down: number, anchor?: string): Markup {
  anchor ??= across > 75 ? 'end' : across < 25 ? 'start' : 'middle';
  const dx = anchor === 'start' ? 5 : anchor === 'end' ? -5 : 0;
  return markup`<text class="note" x="${across}%" y="${down}%" dx="${dx}" dy="${down < 4 ? 16 : -8}" text-anchor="${anchor}">${text}</text>`;
}

function marks(series: PlotSeries, frame: Frame): Markup[] {
  const { style = 'line', points } = series;
  // A line through one point draws nothing, so even a dashed one gets its marker.
  const mostMarkers = series.dashed ? 1 : MAX_MARKERS;
  const marked = style === 'points' || (style === 'line' && points.length <= mostMarkers);
  const { barWidth } = frame;
  const shift = style === 'bars' ? (frame.bars.indexOf(series) - (frame.bars.length - 1) / 2) * barWidth : 0;
  return points.flatMap(({ x, y, spread, label }) => {
    if (!isShown(frame, x, y)) return [];
    const [across, down] = [frame.x.percent(x) + shift, top(frame, y)];
    const hint = markup`<title>${series.name}: ${frame.y.label(y)} at ${frame.x.label(x)}</title>`;
    const parts: Markup[] = [];
    if (style === 'bars') {
      const base = top(frame, 0);
      parts.push(
        markup`<rect x="${(across - barWidth / 2).toFixed(3)}%" y="${Math.min(down, base)}%" width="${barWidth.toFixed(3)}%" height="${Math.abs(base - down).toFixed(3)}%" opacity=".75">${hint}</rect>`,
      );
    }
    if (marked) parts.push(markup`<circle cx="${across}%" cy="${down}%" r="3.5">${hint}</circle>`);
    if (spread) {
      parts.push(
        markup`<line class="spread" x1="${across}%" x2="${across}%" y1="${top(frame, y + spread)}%" y2="${top(frame, y - spread)}%"/>`,
      );
    }
    if (label) parts.push(note(label, across, down));
    return parts;
  });
}

function reference(
  { label, x, y }: NonNullable<Plot['references']>[number],
  frame: Frame,
): Markup | undefined {
  if (y !== undefined && Number.isFinite(frame.y.percent(y))) {
    const down = top(frame, y);
    return markup`<line class="reference" x2="100%" y1="${down}%" y2="${down}%"/>${note(label, 100, down)}`;
  }
  const across = frame.x.percent(x ?? NaN);
  if (!(across >= 0 && across <= 100)) return undefined;
  return markup`<line class="reference" x1="${across}%" x2="${across}%" y2="100%"/>${note(label, across, 100, across > 60 ? 'end' : 'start')}`;
}

export function seriesClass(series: PlotSeries, at: number): string {
  return `series series-${(series.belongsTo ?? at) % SERIES_COLOURS}${series.dashed ? ' dashed' : ''}`;
}

export function drawPlot(plot: Plot): Drawing {
  const frame = fitFrame(plot);
  const { x, y } = frame;
  const marginLeft = 30 + CHARACTER_PIXELS * Math.max(1, ...y.ticks.map((tick) => y.label(tick).length));
  const yTicks = y.ticks.map((tick) => {
    const down = top(frame, tick);
    return markup`<line class="grid" x2="100%" y1="${down}%" y2="${down}%"/><text x="-8" y="${down}%" dy="4" text-anchor="end">${y.label(tick)}</text>`;
  });
  let labelledAt = -Infinity;
  const xTicks = x.ticks.map((tick) => {
    const across = x.percent(tick);
    const crowded = plot.x.ticks && Math.abs(across - labelledAt) < LEAST_LABEL_GAP;
    if (!crowded) labelledAt = across;
    return markup`<line class="grid" x1="${across}%" x2="${across}%" y1="100%" y2="102%"/><text x="${across}%" y="100%" dy="19" text-anchor="middle">${!crowded && x.label(tick)}</text>`;
  });
  const series = plot.series.map((one, at) => {
    const joined = one.style !== 'bars' && one.style !== 'points';
    return markup`<g class="${seriesClass(one, at)}">${joined && line(one, frame, dashesOf(one, plot.series))}${marks(one, frame)}</g>\n`;
  });
  const content = markup`${yTicks}\n${xTicks}
<text x="50%" y="100%" dy="38" text-anchor="middle">${plot.x.label}</text>
<svg x="${14 - marginLeft}" y="50%" overflow="visible"><text transform="rotate(-90)" text-anchor="middle">${plot.y.label}</text></svg>
${series}${plot.references?.map((one) => reference(one, frame))}`;
  return { content, marginLeft };
}
