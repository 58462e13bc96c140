/** The script of the HTML timeline. It runs in the browser. */
import type { PageData } from './data.js';
import { Picture } from './picture.js';
import { Span } from './span.js';
import { drawStreamLanes } from './stream-lanes.js';

declare const data: PageData;

const NARROWEST_MS = 0.0005;
const PAN_SHARE = 0.2;
const WHEEL_PIXELS_TO_DOUBLE = 250;
const PIXELS_PER_WHEEL_LINE = 30;

const canvas = document.querySelector<HTMLCanvasElement>('#timeline')!;
const lanes = document.querySelector<HTMLCanvasElement>('#lanes')!;
const tip = document.querySelector<HTMLElement>('#tip')!;
const range = document.querySelector<HTMLElement>('#range')!;
const time = new Span(data.endMs, NARROWEST_MS);
const rows = new Span(data.units.length, 1);
const picture = new Picture(canvas, data, { time, rows });

let frame: number | undefined;

function redraw(): void {
  tip.hidden = true;
  frame ??= requestAnimationFrame(() => {
    frame = undefined;
    picture.draw();
    drawStreamLanes(lanes, data, time);
    range.textContent = `${time.from.toFixed(4)} to ${time.at(1).toFixed(4)} ms`;
  });
}

function showTip(event: MouseEvent): void {
  const found = picture.blockAt(event);
  tip.hidden = !found;
  if (!found) return;
  const { name, detail, startMs, endMs, line } = data.launches[found.launch]!;
  const [start, end] = [startMs[found.block]!, endMs[found.block]!];
  const unit = data.units[Math.floor(line[found.block]! / data.slotsPerUnit)]!;
  tip.textContent = [
    `${name}: block ${found.block} on unit ${unit}`,
    detail,
    `${start.toFixed(4)} to ${end.toFixed(4)} ms`,
  ].join('\n');
  tip.style.left = `${Math.max(0, Math.min(event.offsetX + 12, canvas.clientWidth - tip.offsetWidth))}px`;
  tip.style.top = `${event.offsetY + 16}px`;
}

const actions: Record<string, () => void> = {
  '+': () => time.zoom(2),
  '=': () => time.zoom(2),
  '-': () => time.zoom(0.5),
  ']': () => rows.zoom(2),
  '[': () => rows.zoom(0.5),
  '0': () => [time, rows].forEach((span) => span.zoom(0)),
  ArrowLeft: () => time.pan(-PAN_SHARE),
  ArrowRight: () => time.pan(PAN_SHARE),
  ArrowUp: () => rows.pan(-PAN_SHARE),
  ArrowDown: () => rows.pan(PAN_SHARE),
};

for (const button of document.querySelectorAll<HTMLElement>('#controls button')) {
  button.addEventListener('click', () => {
    actions[button.dataset.key!]!();
    redraw();
  });
}

canvas.addEventListener('keydown', (event) => {
  const action = actions[event.key];
  if (!action || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
  redraw();
});

canvas.addEventListener(
  'wheel',
  (event) => {
    event.preventDefault();
    const [x, y] = picture.sharesAt(event);
    // With Shift, browsers report the wheel as a sideways one.
    const turn = event.shiftKey ? event.deltaY || event.deltaX : event.deltaY;
    const factor = 2 ** ((-turn * (event.deltaMode ? PIXELS_PER_WHEEL_LINE : 1)) / WHEEL_PIXELS_TO_DOUBLE);
    if (event.shiftKey) rows.zoom(factor, y);
    else time.zoom(factor, x);
    redraw();
  },
  { passive: false },
);

let grabbed: [x: number, y: number] | undefined;

canvas.addEventListener('pointerdown', (event) => {
  canvas.setPointerCapture(event.pointerId);
  grabbed = picture.sharesAt(event);
  showTip(event);
});
canvas.addEventListener('lostpointercapture', () => (grabbed = undefined));
canvas.addEventListener('pointerleave', ({ pointerType }) => (tip.hidden ||= pointerType === 'mouse'));
canvas.addEventListener('pointermove', (event) => {
  if (!grabbed) return showTip(event);
  const [x, y] = picture.sharesAt(event);
  time.pan(grabbed[0] - x);
  rows.pan(grabbed[1] - y);
  grabbed = [x, y];
  redraw();
});

function refit(): void {
  picture.fit();
  redraw();
}

new ResizeObserver(refit).observe(canvas);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', refit);
