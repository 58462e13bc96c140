import { PLOT_STYLE } from '../plot/style.js';

export const PAGE_STYLE = `${PLOT_STYLE}
:root { color-scheme: light dark; --pass: #116329; --warn: #7d4e00; --fail: #b3202c; --inconclusive: #6e40c9; --link: #0757ba; }
@media (prefers-color-scheme: dark) {
  :root { --pass: #56d364; --warn: #e3b341; --fail: #ff8d85; --inconclusive: #d2a8ff; --link: #79c0ff; }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--background); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 72rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; overflow-wrap: anywhere; }
h1 { font-size: 1.5rem; line-height: 1.25; margin: 0 0 1rem; }
h2 { font-size: 1.15rem; margin: 2rem 0 .5rem; }
h3 { font-size: 1rem; margin: 1.25rem 0 .25rem; }
p, ul { margin: .5rem 0; }
ul { padding-left: 1.25rem; }
a { color: var(--link); }
code, pre { font: .9em ui-monospace, monospace; }
pre { white-space: pre-wrap; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
button, input, select { font: inherit; color: inherit; background: var(--background); border: 1px solid var(--muted); border-radius: 6px; padding: .3rem .6rem; max-width: 100%; }
.muted { color: var(--muted); }
.pass { --status: var(--pass); } .warn { --status: var(--warn); } .fail, .error { --status: var(--fail); }
.inconclusive { --status: var(--inconclusive); } .skip { --status: var(--muted); }
.badge, .verdict { background: color-mix(in srgb, var(--status) 11%, transparent); }
.badge { color: var(--status); font-size: .85em; font-weight: 600; padding: .1em .55em; border-radius: 1em; white-space: nowrap; }
.prose .badge { white-space: normal; }
.verdict { border-left: 4px solid var(--status); border-radius: 6px; padding: .7rem 1rem; font-size: 1.05rem; font-weight: 600; }
dl { display: grid; grid-template-columns: fit-content(45%) 1fr; gap: .15rem 1rem; margin: .75rem 0; }
dt { color: var(--muted); } dd { margin: 0; white-space: pre-wrap; }
.scroll { overflow-x: auto; margin: .5rem 0; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { text-align: left; vertical-align: baseline; padding: .35rem 1.25rem .35rem 0; border-bottom: 1px solid var(--border); white-space: nowrap; }
th:last-child, td:last-child { padding-right: 0; }
th { color: var(--muted); font-size: .85em; font-weight: 600; }
.number { text-align: right; }
.prose { white-space: normal; min-width: 16rem; }
details { border: 1px solid var(--border); border-radius: 6px; margin: .5rem 0; padding: 0 .9rem; }
details[open] { padding-bottom: .6rem; }
summary { cursor: pointer; margin: 0 -.9rem; padding: .5rem .9rem; border-radius: 6px; }
summary:hover { background: var(--surface); }
figure { margin: 1rem 0; max-width: 46rem; }
figcaption { font-weight: 600; }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; font-size: .85em; }
.legend svg { margin-right: .35em; }
.plot { display: block; overflow: visible; }
@media (max-width: 40rem) {
  body { font-size: 14px; }
  th, td { padding-right: .75rem; }
  .cards, .cards tbody { display: block; }
  .cards thead, .cards td:empty { display: none; }
  .cards tr { display: flex; flex-wrap: wrap; align-items: baseline; gap: .1rem .9rem; padding: .5rem 0; border-bottom: 1px solid var(--border); }
  .cards td { min-width: 0; padding: 0; border: 0; text-align: left; white-space: normal; }
  .cards td::before { content: attr(data-label) " "; color: var(--muted); font-size: .85em; }
}
`;
