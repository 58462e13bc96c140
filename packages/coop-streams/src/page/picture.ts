/** The canvas: the blocks, the axis of time above them, and the units' ids beside them. */
import { blockOf, type Block } from './blocks.js';
import { MARGIN, type PageData } from './data.js';
import { Raster } from './raster.js';
import type { View } from './span.js';

export const FONT = '12px system-ui, sans-serif';
const TICK_SPACING = 90;
const LABEL_HEIGHT = 14;

function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((multiple) => multiple * power >= least)!;
}

export class Picture {
  readonly #context: CanvasRenderingContext2D;
  #raster!: Raster;
  #theme!: { muted: string; background: number; series: number[] };
  #scale = 1;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly data: PageData,
    private readonly view: View,
  ) {
    this.#context = canvas.getContext('2d', { willReadFrequently: true })!;
    const rowHeight = Math.min(64, Math.max(28, 5 * data.slotsPerUnit));
    canvas.style.height = `${MARGIN.top + data.units.length * rowHeight}px`;
    this.fit();
  }

  /** Follows the canvas's size and the page's theme. */
  fit(): void {
    const { canvas } = this;
    const scale = (this.#scale = Math.min(2, devicePixelRatio));
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * scale));
    canvas.height = Math.max(1, Math.round(canvas.clientHeight * scale));
    const inner = (outer: number, margin: number): number => Math.max(1, outer - Math.round(margin * scale));
    this.#raster = new Raster(this.data, inner(canvas.width, MARGIN.left), inner(canvas.height, MARGIN.top));

    const style = getComputedStyle(canvas);
    const word = (name: string): number => {
      this.#context.fillStyle = style.getPropertyValue(name);
      this.#context.fillRect(0, 0, 1, 1);
      return new Uint32Array(this.#context.getImageData(0, 0, 1, 1).data.buffer)[0]!;
    };
    const series = Array.from({ length: this.data.colours }, (_, at) => word(`--series-${at}`));
    this.#theme = { muted: style.getPropertyValue('--muted'), background: word('--surface'), series };
  }

  draw(): void {
    const [context, scale] = [this.#context, this.#scale];
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    this.#raster.paint(this.view, this.#theme.background, this.#theme.series);
    context.putImageData(this.#raster.image, Math.round(MARGIN.left * scale), Math.round(MARGIN.top * scale));
    context.fillStyle = this.#theme.muted;
    context.font = FONT;
    context.textBaseline = 'middle';
    this.#drawTicks(this.#raster.width / scale);
    this.#drawUnits(this.#raster.height / scale);
  }

  /** A point of the canvas, as shares of the view's width and height. */
  sharesAt({ offsetX, offsetY }: MouseEvent): [x: number, y: number] {
    return [
      ((offsetX - MARGIN.left) * this.#scale) / this.#raster.width,
      ((offsetY - MARGIN.top) * this.#scale) / this.#raster.height,
    ];
  }

  blockAt(event: MouseEvent): Block | undefined {
    const [x, y] = this.sharesAt(event);
    const found = this.#raster.blockAt(x * this.#raster.width, y * this.#raster.height);
    return found && blockOf(this.data, found.launch, found.block);
  }

  /** The part of the canvas that a block covers, in CSS pixels. */
  boxOf({ line, startMs, endMs }: Block): DOMRect {
    const [raster, scale] = [this.#raster, this.#scale];
    const xOf = (ms: number): number => Math.min(1, Math.max(0, this.view.time.shareOf(ms))) * raster.width;
    const [top, bottom] = raster.lineEdges(this.view).subarray(2 * line);
    const [width, height] = [xOf(endMs) - xOf(startMs), bottom! - top!];
    return new DOMRect(
      MARGIN.left + xOf(startMs) / scale,
      MARGIN.top + top! / scale,
      width / scale,
      height / scale,
    );
  }

  #drawTicks(width: number): void {
    const { time } = this.view;
    const step = roundStep((time.size * TICK_SPACING) / width);
    const decimals = Math.max(0, -Math.floor(Math.log10(step)));
    this.#context.textAlign = 'left';
    for (let tick = Math.ceil(time.from / step); tick * step <= time.at(1); tick++) {
      const x = Math.round(MARGIN.left + time.shareOf(tick * step) * width);
      const text = `${(tick * step).toFixed(decimals)} ms`;
      this.#context.fillRect(x, 4, 1, MARGIN.top - 4);
      if (x + 4 + this.#context.measureText(text).width > MARGIN.left + width) continue;
      this.#context.fillText(text, x + 4, MARGIN.top / 2);
    }
  }

  #drawUnits(height: number): void {
    const { rows } = this.view;
    const every = Math.ceil((rows.size * LABEL_HEIGHT) / height);
    this.#context.textAlign = 'right';
    this.data.units.forEach((unit, row) => {
      const y = rows.shareOf(row + 0.5) * height;
      if (row % every !== 0 || y < 0 || y > height - LABEL_HEIGHT / 2) return;
      this.#context.fillText(`unit ${unit}`, MARGIN.left - 4, MARGIN.top + y, MARGIN.left - 4);
    });
  }
}
