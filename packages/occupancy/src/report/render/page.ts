import { getOrCreate } from '@gpu/core';
import { markup, outlineMarkup, renderPage } from '@gpu/report';
import type { KernelOccupancy, OccupancyReport } from '../document.js';
import { launchesTable } from './kernel-tables.js';
import { caveats, failureSections, overallLine, titleOf, verdictOf } from './overview.js';
import { detailMarkup, listMarkup, PAGE_ROWS, type PageData, rangeText } from './page-parts.js';
// oxlint-disable-next-line import/default -- the build gives the bundled source, not the module
import script from './page-script.ts?script';

const MAX_FAILURES = 200;

const STYLE = `
main { max-width: 90rem; }
#controls { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; margin: .5rem 0; }
#search { flex: 1 1 14rem; }
#controls button:disabled { opacity: .45; }
#list .scroll { max-height: 42vh; overflow-y: auto; }
#list th { position: sticky; top: 0; background: var(--background); }
#list td { vertical-align: top; }
#list table { width: 100%; }
#list td:first-child { white-space: normal; min-width: 16rem; width: 40%; }
#list button { border: 0; padding: 0; background: none; color: var(--link); text-align: left; cursor: pointer; overflow-wrap: anywhere; max-height: 3em; overflow: hidden; display: flex; align-items: start; }
#list tr:has([aria-current="true"]) { background: var(--surface); }
#list [aria-current="true"] { color: inherit; }
#detail h2 { font-size: 1rem; max-height: 6em; overflow-y: auto; }
#detail dd { max-height: 4.5em; overflow-y: auto; }
.curves { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr)); gap: 0 1rem; }
`;

function pageData(kernels: KernelOccupancy[]): PageData {
  const data: PageData = { names: [], figures: [], kernels: [] };
  const [names, sets] = [new Map<string, number>(), new Map<string, number>()];
  for (const { name, demangled, stated: _stated, ...figures } of kernels) {
    data.kernels.push([
      getOrCreate(names, name, () => data.names.push({ name, demangled }) - 1),
      getOrCreate(sets, JSON.stringify(figures), () => data.figures.push(figures) - 1),
    ]);
  }
  return data;
}

/** One file with every kernel. It shows a page of them at a time, so that tens of thousands stay quick. */
export function renderOccupancyPage(report: OccupancyReport): string {
  const { kernels } = report;
  const targets = [...new Set(kernels.map(({ target }) => target))].filter(Boolean).sort();
  const overview = outlineMarkup({
    verdict: verdictOf(report),
    sections: [
      { lines: [overallLine(kernels), ...caveats(report)] },
      ...failureSections(report, MAX_FAILURES),
      { title: 'The launches that were given', table: launchesTable(report), appendix: true },
    ],
  });
  const body = markup`${overview}
<h2>Kernels, worst first</h2>
<div id="controls" hidden>
<input id="search" type="search" aria-label="Search kernel names" placeholder="Search kernel names">
<select id="arch" aria-label="Architecture"><option value="">All architectures</option>${targets.map((target) => markup`<option>${target}</option>`)}</select>
<button id="previous">Previous</button><span id="range" role="status">${rangeText(0, kernels.length)}</span><button id="next">Next</button>
</div>
<noscript><p>Without JavaScript this lists only the worst ${PAGE_ROWS}.</p></noscript>
<div id="list">${listMarkup(kernels.slice(0, PAGE_ROWS))}</div>
<section id="detail">${kernels[0] && detailMarkup(kernels[0])}</section>`;
  return renderPage({ title: titleOf(report), body, style: STYLE, script, data: pageData(kernels) });
}
