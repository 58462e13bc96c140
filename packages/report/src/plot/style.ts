/** The Okabe-Ito hues, which colour-blind readers can tell apart, adjusted for contrast in each theme. */
const LIGHT = ['#0072b2', '#d55e00', '#008a63', '#b8548c', '#a87400', '#3a9bd1', '#6e40c9', '#59636e'];
const DARK = ['#56b4e9', '#f5924e', '#3cc79c', '#e39ac3', '#e6c84b', '#8fa8ff', '#d2a8ff', '#9da7b1'];

/** How many colours a page's theme has, as `--series-0` and so on. */
export const SERIES_COLOURS = LIGHT.length;

const variables = (colours: string[]): string =>
  colours.map((colour, at) => `--series-${at}: ${colour};`).join(' ');

export const PLOT_STYLE = `
:root { --background: #fff; --surface: #f4f6f8; --text: #1f2328; --muted: #59636e; --border: #d8dee4; ${variables(LIGHT)} }
@media (prefers-color-scheme: dark) {
  :root { --background: #0f1318; --surface: #1a2028; --text: #e6edf3; --muted: #9da7b1; --border: #30363d; ${variables(DARK)} }
}
.plot text { font: 12px system-ui, sans-serif; fill: var(--muted); }
.plot .note { fill: var(--text); stroke: var(--background); stroke-width: 3; paint-order: stroke; }
.plot .grid { stroke: var(--border); }
.plot .reference { stroke: var(--muted); stroke-dasharray: 3 3; }
.series { fill: currentColor; }
.series path, .series line { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
.series .spread { stroke-width: 1.5; }
.series.dashed path { stroke-width: 1.5; stroke-dasharray: 6 4; }
${LIGHT.map((_, at) => `.series-${at} { color: var(--series-${at}); }`).join(' ')}
`;
