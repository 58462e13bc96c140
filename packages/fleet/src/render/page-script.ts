/** The search on a fleet's page. Only the nodes that match are in the document, so that thousands stay quick. */
import type { Status } from '@gpu/report';

/** A node as the page has it. A finding's text is an index into `texts`, since many nodes share one. */
export interface PageNode {
  name: string;
  status: Status;
  about: string;
  findings: [status: Status, device: number | null, text: number][];
}

export interface PageData {
  texts: string[];
  nodes: PageNode[];
}

declare const data: PageData;

const MAX_SHOWN = 20;
const search = document.querySelector<HTMLInputElement>('#search')!;
const count = document.querySelector('#count')!;
const matches = document.querySelector('#matches')!;
const map = document.querySelector('#map')!;

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const badge = (status: Status): HTMLElement => element('span', `badge ${status}`, status);

function card({ name, status, about, findings }: PageNode, open: boolean): HTMLElement {
  const items = findings.map(([status, device, text]) =>
    element('li', '', badge(status), device === null ? ' ' : ` GPU ${device}: `, data.texts[text]!),
  );
  const heading = [badge(status), ' ', element('b', '', name), ' ', element('span', 'muted', about)];
  const body =
    items.length > 0 ? element('ul', '', ...items) : element('p', '', 'Nothing sets this node apart.');
  return Object.assign(element('details', '', element('summary', '', ...heading), body), { open });
}

function show(found: PageNode[]): void {
  const { length } = found;
  count.textContent = length > MAX_SHOWN ? `The first ${MAX_SHOWN} of ${length} nodes` : `${length} found`;
  matches.replaceChildren(...found.slice(0, MAX_SHOWN).map((node) => card(node, length === 1)));
}

search.addEventListener('input', () => {
  const wanted = search.value.trim().toLowerCase();
  const has = (text: string): boolean => text.toLowerCase().includes(wanted);
  const texts = data.texts.map(has);
  const isMatch = ({ name, findings }: PageNode): boolean =>
    has(name) || findings.some(([, , text]) => texts[text]);
  show(wanted ? data.nodes.filter(isMatch) : []);
  if (!wanted) count.textContent = '';
});

map.addEventListener('click', ({ target }) => {
  const node = data.nodes[[...map.children].indexOf(target as Element)];
  if (!node) return;
  search.value = node.name;
  show([node]);
  matches.scrollIntoView({ block: 'nearest' });
});
