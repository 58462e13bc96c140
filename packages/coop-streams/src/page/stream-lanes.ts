/** A lane for each stream above the units' rows: a line while a launch is queued, and a bar while it runs. */
import { SERIES_COLOURS, type PageData } from './data.js';
import { FONT, MARGIN } from './picture.js';
import type { Span } from './span.js';

const LANE_HEIGHT = 20;

export function drawStreamLanes(
  canvas: HTMLCanvasElement,
  { streams, launches }: PageData,
  time: Span,
): void {
  const height = streams.length * LANE_HEIGHT;
  canvas.style.height = `${height}px`;
  const width = canvas.clientWidth;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const context = canvas.getContext('2d')!;
  const style = getComputedStyle(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = FONT;
  context.textBaseline = 'middle';
  const fits = (text: string, room: number): boolean => context.measureText(text).width <= room;

  context.fillStyle = style.getPropertyValue('--muted');
  context.textAlign = 'right';
  streams.forEach((name, lane) => {
    let label = name;
    while (!fits(label, MARGIN.left - 4)) label = `${label.slice(0, -2)}…`;
    context.fillText(label, MARGIN.left - 4, (lane + 0.5) * LANE_HEIGHT);
  });

  context.textAlign = 'left';
  const xOf = (ms: number): number =>
    MARGIN.left + Math.min(1, Math.max(0, time.shareOf(ms))) * (width - MARGIN.left);
  launches.forEach(({ name, stream, milestonesMs }, at) => {
    const [ready, start, end] = milestonesMs.map(xOf) as [number, number, number];
    const middle = (stream + 0.5) * LANE_HEIGHT;
    context.fillStyle = style.getPropertyValue(`--series-${at % SERIES_COLOURS}`);
    context.fillRect(ready, middle - 1, start - ready, 1);
    if (end > start) context.fillRect(start, middle - 8, Math.max(1, end - start - 1), 16);
    context.fillStyle = style.getPropertyValue('--background');
    if (fits(name, end - start - 8)) context.fillText(name, start + 4, middle);
  });
}
