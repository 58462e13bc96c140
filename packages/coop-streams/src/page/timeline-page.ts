/** The script of the HTML timeline. It runs in the browser. */
import { destinations, nearestBlock, type Block } from './blocks.js';
import type { PageData } from './data.js';
import { Picture } from './picture.js';
import { Span } from './span.js';
import { drawStreamLanes } from './stream-lanes.js';

declare const data: PageData;

const NARROWEST_MS = 0.0005;
const PAN_SHARE = 0.2;
const WHEEL_PIXELS_TO_DOUBLE = 250;
const PIXELS_PER_WHEEL_LINE = 30;
/** Turns of the wheel that follow the page's own scrolling this closely are part of it. */
const SCROLL_PAUSE_MS = 300;

const canvas = document.querySelector<HTMLCanvasElement>('#timeline')!;
const lanes = document.querySelector<HTMLCanvasElement>('#lanes')!;
const tip = document.querySelector<HTMLElement>('#tip')!;
const outline = document.querySelector<HTMLElement>('#outline')!;
const range = document.querySelector<HTMLElement>('#range')!;
const time = new Span(data.endMs, NARROWEST_MS);
const rows = new Span(data.units.length, 1);
const picture = new Picture(canvas, data, { time, rows });

let frame: number | undefined;
/** The block that the keyboard is on. While there is one, the arrows move among blocks, and the view follows. */
let picked: Block | undefined;

function redraw(): void {
  tip.hidden = outline.hidden = !picked;
  frame ??= requestAnimationFrame(() => {
    frame = undefined;
    picture.draw();
    drawStreamLanes(lanes, data, time);
    range.textContent = `${time.from.toFixed(4)} to ${time.at(1).toFixed(4)} ms`;
    // A finger scrolls the page, unless there are rows out of view to drag in.
    canvas.style.touchAction = rows.isWhole ? 'pan-y pinch-zoom' : 'pinch-zoom';
    if (picked) showPicked(picked);
  });
}

function showTip(block: Block | undefined, x: number, y: number): void {
  tip.hidden = !block;
  if (!block) return;
  const { name, detail } = data.launches[block.launch]!;
  const text = [
    `${name}: block ${block.index} on unit ${data.units[Math.floor(block.line / data.slotsPerUnit)]!}`,
    detail,
    `${block.startMs.toFixed(4)} to ${block.endMs.toFixed(4)} ms`,
  ].join('\n');
  // A screen reader speaks the tip each time that it is written.
  if (tip.textContent !== text) tip.textContent = text;
  tip.style.left = `${Math.max(0, Math.min(x + 12, canvas.clientWidth - tip.offsetWidth))}px`;
  tip.style.top = `${y + 16}px`;
}

function showPicked(block: Block): void {
  const { x, y, width, height, bottom } = picture.boxOf(block);
  outline.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
  showTip(block, x, bottom - 8);
  tip.scrollIntoView({ block: 'nearest' });
}

function pick(block: Block | undefined): void {
  picked = block;
  if (block) {
    time.reveal(block.startMs, block.endMs);
    rows.reveal(block.line / data.slotsPerUnit, (block.line + 1) / data.slotsPerUnit);
  }
  redraw();
}

function pickFirstInView(): void {
  const inView = ({ startMs, endMs }: Block): boolean => endMs > time.from && startMs < time.at(1);
  const line = Math.ceil(rows.from * data.slotsPerUnit);
  pick(nearestBlock(data, line, time.from, inView) ?? nearestBlock(data, line, time.from));
}

/** The picture keeps an event from the page only if the event changes the view, so it never traps scrolling. */
function changeView(event: Event, change: () => void): void {
  const extents = (): number[] => [time.from, time.size, rows.from, rows.size];
  const before = extents();
  change();
  if (extents().every((value, at) => value === before[at])) return;
  event.preventDefault();
  redraw();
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
  button.addEventListener('click', (event) => changeView(event, actions[button.dataset.key!]!));
}

canvas.addEventListener('keydown', (event) => {
  const { key } = event;
  if (event.ctrlKey || event.metaKey || (event.altKey && key.startsWith('Arrow'))) return;
  const allowed = picked && destinations(picked, data.slotsPerUnit)[key];
  if (picked && allowed) {
    event.preventDefault();
    pick(nearestBlock(data, picked.line, (picked.startMs + picked.endMs) / 2, allowed) ?? picked);
  } else if (key === 'Enter') pickFirstInView();
  else if (key === 'Escape') pick(undefined);
  else if (actions[key]) {
    changeView(event, actions[key]);
    if (picked) pick(picked);
  }
});
// The key that brought the focus here is released here.
canvas.addEventListener('keyup', ({ key }) => key === 'Tab' && pickFirstInView());
canvas.addEventListener('blur', () => pick(undefined));

let scrolledAtMs = -Infinity;

addEventListener('scroll', ({ timeStamp }) => (scrolledAtMs = timeStamp));
canvas.addEventListener(
  'wheel',
  (event) => {
    if (event.timeStamp - scrolledAtMs < SCROLL_PAUSE_MS) return;
    const [x, y] = picture.sharesAt(event);
    // With Shift, browsers report the wheel as a sideways one.
    const turn = event.shiftKey ? event.deltaY || event.deltaX : event.deltaY;
    const factor = 2 ** ((-turn * (event.deltaMode ? PIXELS_PER_WHEEL_LINE : 1)) / WHEEL_PIXELS_TO_DOUBLE);
    changeView(event, () => (event.shiftKey ? rows.zoom(factor, y) : time.zoom(factor, x)));
  },
  { passive: false },
);

function pointAt(event: MouseEvent): void {
  picked = undefined;
  outline.hidden = true;
  showTip(picture.blockAt(event), event.offsetX, event.offsetY);
}

let grabbed: [x: number, y: number] | undefined;

canvas.addEventListener('pointerdown', (event) => {
  canvas.setPointerCapture(event.pointerId);
  grabbed = picture.sharesAt(event);
  pointAt(event);
});
canvas.addEventListener('lostpointercapture', () => (grabbed = undefined));
canvas.addEventListener(
  'pointerleave',
  ({ pointerType }) => (tip.hidden ||= !picked && pointerType === 'mouse'),
);
canvas.addEventListener('pointermove', (event) => {
  if (!grabbed) return pointAt(event);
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
