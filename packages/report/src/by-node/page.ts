import { compressNodes, formatCount, formatList, getOrCreate, groupBy } from '@gpu/core';
import { markup, wrappable, type Content, type Markup } from '../markup.js';
import type { Outline } from '../outline.js';
import { outlineMarkup } from '../render/outline-html.js';
import { renderPage } from '../render/page.js';
import type { Status } from '../status.js';
import { bySameNodes, causesByHeading, FEW_ROWS, type Cause, type NodeNote } from './causes.js';
import type { PageData, PageNode } from './page-script.js';
// oxlint-disable-next-line import/default -- the build gives the bundled source, not the module
import script from './page-script.ts?script';

const STYLE = `
#map { display: flex; flex-wrap: wrap; gap: 2px; margin: .75rem 0; }
#map i { width: var(--cell); height: var(--cell); border-radius: 2px; cursor: pointer; background: var(--status); }
#map .pass, #map .skip { opacity: .3; } #map .warn { opacity: .6; }
#map .fail, #map .error, #map .inconclusive { border-radius: 50%; }
@media (max-width: 40rem) { #map { --cell: 14px !important; } #map.dense { --cell: 5px !important; gap: 1px; } }
#search { margin: .25rem .4rem .25rem 0; width: 30rem; }
#matches li, .cause li { margin: .15rem 0; } #matches li p, .cause p { margin: .15rem 0 .4rem; }
.hosts { font: .9em ui-monospace, monospace; color: var(--muted); user-select: all; }
.cause > summary { padding-block: .35rem; } .cause[open] { padding-bottom: .1rem; }
.cause ul { margin: 0 0 .3rem; } .cause p.muted { margin: -.15rem 0 .4rem 1.25rem; }
`;

const DENSE_NODES = 400;
/** When a whole fleet fails, each GPU in its own words, nobody reads them all. */
const MAX_ROWS = 100;
const MAX_SUMMARY_HOSTS = 60;
const MAX_SUMMARY_CAUSES = 4;

/** What {@link renderNodesPage} shows. */
export interface NodesPage {
  /** Its sections come after the causes. */
  outline: Outline;
  /** In the order of the map. A search looks in `about` first. */
  nodes: { name: string; status: Status; about: string }[];
  notes: NodeNote[];
  /** The page's own words for some statuses. */
  labels: Partial<Record<Status, string>>;
  /** What is said of a node that has no note. */
  nothing: string;
  /** What the round marks on the map are. */
  legend: string;
  /** It comes last, with its own `style`. */
  appendix?: Content;
  style?: string;
}

function lookUpData({ nodes, notes, labels, nothing }: NodesPage): PageData {
  const texts = new Map<string, number>();
  const indexOf = (text: string): number => getOrCreate(texts, text, () => texts.size);
  const byNode = groupBy(
    notes.toSorted((a, b) => a.rank - b.rank),
    ({ node }) => node,
  );
  const pageNodes = nodes.map((node): PageNode => ({
    ...node,
    notes: (byNode.get(node.name) ?? []).map(({ status, device, check, text, advice }) => {
      const said = indexOf(check ? `${check}: ${text}` : text);
      return advice ? [status, device, said, indexOf(advice)] : [status, device, said];
    }),
  }));
  return { texts: [...texts.keys()], nodes: pageNodes, labels, nothing };
}

function lookUpMarkup({ nodes, labels, legend }: NodesPage): Markup {
  const dense = nodes.length > DENSE_NODES;
  const cells = nodes.map(
    ({ name, status }) => markup`<i class="${status}" title="${name}: ${labels[status] ?? status}"></i>`,
  );
  return markup`<section><h2>Nodes</h2>
<p class="muted">One mark for each, in order of name. ${legend}</p>
<div id="map"${dense && markup` class="dense"`} style="--cell: ${dense ? 10 : 20}px" aria-hidden="true">${cells}</div>
<p><input id="search" type="search" autocomplete="off" aria-label="Find nodes" placeholder="Find by host list, status, model, driver or finding"> <span id="count" class="muted" role="status"></span></p>
<div id="matches"></div></section>`;
}

const badge = ({ status, label = status }: NodeNote): Markup =>
  markup`<span class="badge ${status}">${label}</span>`;

/** `alone` says that no other cause is on its card, so that the heading has named it. */
function causeMarkup({ first, nodes, rows, advice }: Cause, alone: boolean): Markup {
  const whose = (own: string[]): Content =>
    own.length < nodes.length && markup`<b>${wrappable(compressNodes(own))}</b> `;
  const named = !alone && markup`${badge(first)} ${first.check && `${first.check}: `}`;
  const items = rows
    .slice(0, MAX_ROWS)
    .map(
      (row) => markup`<li>${whose(row.nodes)}${named}${row.gpus && `GPU ${row.gpus}: `}${row.text}</li>\n`,
    );
  const cut =
    rows.length > MAX_ROWS &&
    markup`<li>The first ${MAX_ROWS} of ${rows.length} are listed. The search finds them all.</li>`;
  const tips = advice
    .slice(0, MAX_ROWS)
    .map(([text, own]) => markup`<p class="muted">${whose(own)}${text}</p>`);
  return markup`<ul>${items}${cut}</ul>${tips}`;
}

/** One card for the causes of the same nodes. */
function cardMarkup(causes: Cause[]): Markup {
  const { first, nodes } = causes[0]!;
  const hosts = compressNodes(nodes);
  const brief = hosts.length <= MAX_SUMMARY_HOSTS;
  const count = formatCount(nodes.length, 'node');
  const who = markup`<b>${brief ? wrappable(hosts) : count}</b>${brief && nodes.length > 1 && ` (${count})`}`;
  const what = formatList([...new Set(causes.map((cause) => cause.first.cause))], MAX_SUMMARY_CAUSES);
  const open = causes.every(({ rows }) => rows.length <= FEW_ROWS);
  return markup`<details class="cause"${open && markup` open`}><summary>${badge(first)} ${who} ${what}</summary>
${!brief && markup`<p class="hosts">${wrappable(hosts)}</p>`}${causes.map((cause) => causeMarkup(cause, causes.length === 1))}</details>\n`;
}

/** A whole page: the verdict, a map of the nodes with a search, and each cause with its nodes and their advice. */
export function renderNodesPage(page: NodesPage): string {
  const { title, verdict, facts, sections } = page.outline;
  const body = [
    outlineMarkup({ verdict, facts, sections: [] }),
    lookUpMarkup(page),
    causesByHeading(page.notes).map(
      ([heading, causes]) =>
        markup`<section><h2>${heading}</h2>${bySameNodes(causes).map(cardMarkup)}</section>`,
    ),
    outlineMarkup({ sections }),
    page.appendix,
  ];
  return renderPage({ title, body, style: STYLE + (page.style ?? ''), script, data: lookUpData(page) });
}
