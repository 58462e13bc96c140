import { markup, outlineMarkup, plotMarkup, renderPage, type Markup } from '@gpu/report';
import type { DeviceGroup, Fleet, TypicalFigure } from '../fleet.js';
import { entryOf } from '../entry-of.js';
import { fleetOutline } from './outline.js';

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

/** Only the nodes that match are in the document, so that the page stays quick with thousands. */
const SCRIPT = `
const SHOWN = 20;
const [search, count, matches, map] = ['search', 'count', 'matches', 'map'].map((id) => document.getElementById(id));
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}
const badge = (status) => element('span', 'badge ' + status, status);
function card(node, open) {
  const list = element('ul', '', ...node.findings.map(([status, device, text]) =>
    element('li', '', badge(status), device === null ? ' ' : ' GPU ' + device + ': ', data.texts[text])));
  const made = element('details', '',
    element('summary', '', badge(node.status), ' ', element('b', '', node.name), ' ', element('span', 'muted', node.about)),
    node.findings.length ? list : element('p', '', 'Nothing sets this node apart.'));
  made.open = open;
  return made;
}
function show(found) {
  count.textContent = found.length > SHOWN ? 'The first ' + SHOWN + ' of ' + found.length + ' nodes' : found.length + ' found';
  matches.replaceChildren(...found.slice(0, SHOWN).map((node) => card(node, found.length === 1)));
}
search.addEventListener('input', () => {
  const wanted = search.value.trim().toLowerCase();
  const has = (text) => text.toLowerCase().includes(wanted);
  const texts = data.texts.map(has);
  show(wanted ? data.nodes.filter((node) => has(node.name) || node.findings.some(([, , text]) => texts[text])) : []);
  if (!wanted) count.textContent = '';
});
map.addEventListener('click', ({ target }) => {
  const node = data.nodes[[...map.children].indexOf(target)];
  if (!node) return;
  search.value = node.name;
  show([node]);
  matches.scrollIntoView({ block: 'nearest' });
});`;

const DENSE_NODES = 400;

function lookUpData({ nodes, findings }: Fleet): unknown {
  const texts = new Map<string, number>();
  const byNode = new Map<string, unknown[]>();
  for (const { node, status, device, check, message } of findings) {
    const text = entryOf(texts, check ? `${check}: ${message}` : message, () => texts.size);
    entryOf(byNode, node, () => []).push([status, device, text]);
  }
  return {
    texts: [...texts.keys()],
    nodes: nodes.map(({ name, status, devices, emulated, file }) => ({
      name,
      status,
      about: [`${devices} ${emulated ? 'emulated ' : ''}GPU${devices === 1 ? '' : 's'}`, file]
        .filter(Boolean)
        .join(', '),
      findings: byNode.get(name) ?? [],
    })),
  };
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
  return renderPage({ title, body, style: STYLE, script: SCRIPT, data: lookUpData(fleet) });
}
