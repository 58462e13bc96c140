import { Markup, markup } from '../markup.js';
import { CHARACTER_PIXELS, drawPlot, seriesClass } from './drawing.js';
import type { Plot, PlotSeries } from './plot.js';
import { PLOT_STYLE } from './style.js';

const AREA_HEIGHT = 240;
const MARGIN = { top: 14, right: 24, bottom: 46 };
const FILE_WIDTH = 720;
const KEY_WIDTH = 20;
const LINE_HEIGHT = 20;

function key(series: PlotSeries, at: number): Markup {
  const shapes = {
    bars: markup`<rect x="4" width="12" height="10"/>`,
    points: markup`<circle cx="10" cy="5" r="4"/>`,
  };
  const shape = series.style === 'bars' || series.style === 'points' ? shapes[series.style] : undefined;
  return markup`<g class="${seriesClass(series, at)}">${shape ?? markup`<path d="M0 5H${KEY_WIDTH}"/>`}</g>`;
}

/** The series that the legend lists, with their places. A lone series needs none. */
function listed({ series }: Plot): [at: number, series: PlotSeries][] {
  return series.length > 1 ? [...series.entries()].filter(([, one]) => one.belongsTo === undefined) : [];
}

function description(plot: Plot): string {
  return `${plot.y.label} against ${plot.x.label}: ${plot.series.map((series) => series.name).join(', ')}`;
}

/** A plot for a page made by `renderPage`. It fills the width that it is given, down to a phone's. */
export function plotMarkup(plot: Plot): Markup {
  const { content, marginLeft } = drawPlot(plot);
  const legend = listed(plot).map(
    ([at, series]) =>
      markup`<span><svg width="${KEY_WIDTH}" height="10" aria-hidden="true">${key(series, at)}</svg>${series.name}</span>`,
  );
  return markup`<figure>${plot.title && markup`<figcaption>${plot.title}</figcaption>`}
${legend.length > 0 && markup`<div class="legend">${legend}</div>`}
<div style="padding: ${MARGIN.top}px ${MARGIN.right}px ${MARGIN.bottom}px ${marginLeft}px"><svg class="plot" width="100%" height="${AREA_HEIGHT}" role="img" aria-label="${description(plot)}">
${content}
</svg></div></figure>`;
}

/** A plot as a stand-alone `.svg` file that follows the reader's light or dark theme. */
export function renderPlotSvg(plot: Plot): string {
  const { content, marginLeft } = drawPlot(plot);
  const inset = 12;
  let [x, y] = [inset, plot.title ? 38 : 14];
  const legend = listed(plot).map(([at, series]) => {
    const width = KEY_WIDTH + 20 + series.name.length * CHARACTER_PIXELS;
    if (x > inset && x + width > FILE_WIDTH) [x, y] = [inset, y + LINE_HEIGHT];
    x += width;
    return markup`<g transform="translate(${x - width} ${y})">${key(series, at)}<text x="${KEY_WIDTH + 6}" y="9">${series.name}</text></g>\n`;
  });
  const areaTop = y + (legend.length > 0 ? MARGIN.top + inset : 0);
  const height = areaTop + AREA_HEIGHT + MARGIN.bottom + 4;
  return markup`<svg xmlns="http://www.w3.org/2000/svg" class="plot" width="${FILE_WIDTH}" height="${height}" viewBox="0 0 ${FILE_WIDTH} ${height}" role="img" aria-label="${description(plot)}">
<style>${new Markup(PLOT_STYLE)}</style>
<rect width="100%" height="100%" rx="6" style="fill: var(--background, #fff)"/>
${plot.title && markup`<text x="${inset}" y="24" class="note" style="font-size: 14px; font-weight: 600">${plot.title}</text>`}
${legend}<svg x="${marginLeft + 4}" y="${areaTop}" width="${FILE_WIDTH - marginLeft - 4 - MARGIN.right}" height="${AREA_HEIGHT}" overflow="visible">
${content}
</svg>
</svg>
`.toString();
}
