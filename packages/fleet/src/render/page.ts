import { formatCount, getOrCreate, groupBy } from '@gpu/core';
import { markup, outlineMarkup, plotMarkup, renderPage, type Markup } from '@gpu/report';
import type { DeviceGroup, Fleet, TypicalFigure } from '../fleet.js';
import { fleetOutline } from './outline.js';
import type { PageData, PageNode } from './page-script.js';
// oxlint-disable-next-line import/default -- the build gives the bundled source, not the module
import script from './page-script.ts?script';

const STYLE = `
#map { display: flex; flex-wrap: wrap; gap: 2px; margin: .75rem 0; }
#map i { width: var(--cell); height: var(--cell); border-radius: 2px; cursor: pointer; background: var(--status); }
#map .pass { opacity: .3; } #map .warn { opacity: .6; }
#map .fail, #map .error, #map .inconclusive { border-radius: 50%; }
@media (max-width: 40rem) { #map { --cell: 14px !important; } #map.dense { --cell: 5px !important; gap: 1px; } }
#search { margin: .25rem .4rem; }
#matches li { margin: .15rem 0; }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 28rem), 1fr)); gap: 0 2rem; }
`;

const DENSE_NODES = 400;

function lookUpData({ nodes, findings }: Fleet): PageData {
  const texts = new Map<string, number>();
  const byNode = groupBy(findings, ({ node }) => node);
  const pageNodes = nodes.map(({ name, status, devices, emulated, file }): PageNode => ({
    name,
    status,
    about: [formatCount(devices, emulated ? 'emulated GPU' : 'GPU'), file].filter(Boolean).join(', '),
    findings: (byNode.get(name) ?? []).map(({ status, device, check, message }) => [
      status,
      device,
      getOrCreate(texts, check ? `${check}: ${message}` : message, () => texts.size),
    ]),
  }));
  return { texts: [...texts.keys()], nodes: pageNodes };
}

function lookUpMarkup({ nodes }: Fleet): Markup {
  const dense = nodes.length > DENSE_NODES;
  const cells = nodes.map(({ name, status }) => markup`<i class="${status}" title="${name}: ${status}"></i>`);
  return markup`<section><h2>Nodes</h2>
<p class="muted">One mark for each, in order of name. The round ones are not healthy.</p>
<div id="map"${dense && markup` class="dense"`} style="--cell: ${dense ? 10 : 20}px" aria-hidden="true">${cells}</div>
<p><label>Find a node or a finding <input id="search" type="search" autocomplete="off"></label> <span id="count" class="muted" role="status"></span></p>
<div id="matches"></div></section>`;
}

function distribution({ check, name, unit, percentiles = [] }: TypicalFigure): Markup {
  return plotMarkup({
    title: `${check} ${name}`,
    x: { label: 'GPUs, from lowest to highest', format: 'percent' },
    y: { label: unit ?? name },
    series: [{ name, points: percentiles.map((y, at) => ({ x: at / (percentiles.length - 1), y })) }],
  });
}

function distributions({ device, figures }: DeviceGroup): Markup | false {
  const plots = figures.filter(({ percentiles }) => percentiles).map(distribution);
  return (
    plots.length > 0 &&
    markup`<details><summary>Distributions of ${device}</summary><div class="plots">${plots}</div></details>`
  );
}

export function fleetPage(fleet: Fleet): string {
  const { title, verdict, facts, sections } = fleetOutline(fleet);
  const body = [
    outlineMarkup({ verdict, facts, sections: [] }),
    lookUpMarkup(fleet),
    outlineMarkup({ sections }),
    fleet.groups.map(distributions),
  ];
  return renderPage({ title, body, style: STYLE, script, data: lookUpData(fleet) });
}
