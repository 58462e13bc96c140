/** A lane for each stream above the units' rows: a line while a launch is queued, and a bar while it runs. */
import { LANE_HEIGHT, MARGIN, type PageData } from './data.js';
import { FONT } from './picture.js';
import type { Span } from './span.js';

/** The canvas lies over the streams' names, whose layout says where each lane is. */
export function drawStreamLanes(
  canvas: HTMLCanvasElement,
  { launches, colours }: PageData,
  time: Span,
): void {
  const middles = Array.from(
    document.querySelectorAll<HTMLElement>('.lane'),
    (lane) => lane.offsetTop + lane.offsetHeight - LANE_HEIGHT / 2,
  );
  const width = canvas.clientWidth;
  [canvas.width, canvas.height] = [width * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
  const context = canvas.getContext('2d')!;
  const style = getComputedStyle(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = FONT;
  context.textBaseline = 'middle';
  const xOf = (ms: number): number =>
    MARGIN.left + Math.min(1, Math.max(0, time.shareOf(ms))) * (width - MARGIN.left);
  launches.forEach(({ name, stream, milestonesMs }, at) => {
    const middle = middles[stream];
    if (middle === undefined) return;
    const [ready, start, end] = milestonesMs.map(xOf) as [number, number, number];
    context.fillStyle = style.getPropertyValue(`--series-${at % colours}`);
    context.fillRect(ready, middle - 1, start - ready, 1);
    if (end > start) context.fillRect(start, middle - 8, Math.max(1, end - start - 1), 16);
    context.fillStyle = style.getPropertyValue('--background');
    if (context.measureText(name).width <= end - start - 8) context.fillText(name, start + 4, middle);
  });
}
