/** The search on a page about many nodes. Only the nodes that match are in the document, so that thousands stay quick. */
import { attempt, compressNodes, expandNodes, formatCount, formatRanges, groupBy } from '@gpu/core';
import { STATUSES, type Status } from '../status.js';

/** A node as the page has it. A note's text and advice are indexes into `texts`, since many nodes share one. */
export interface PageNode {
  name: string;
  status: Status;
  about: string;
  notes: [status: Status, device: number | null, text: number, advice?: number][];
}

export interface PageData {
  texts: string[];
  nodes: PageNode[];
  labels: Partial<Record<Status, string>>;
  nothing: string;
}

declare const data: PageData;

const MAX_SHOWN = 20;
const search = document.querySelector<HTMLInputElement>('#search')!;
const count = document.querySelector('#count')!;
const matches = document.querySelector('#matches')!;
const map = document.querySelector('#map')!;
const names = new Set(data.nodes.map(({ name }) => name.toLowerCase()));
const texts = data.texts.map((text) => text.toLowerCase());

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const labelOf = (status: Status): string => data.labels[status] ?? status;
const badge = (status: Status): HTMLElement => element('span', `badge ${status}`, labelOf(status));

/** A piece of advice follows the last of the notes that it is for. */
function noteItems(notes: PageNode['notes']): HTMLElement[] {
  const alike = [...groupBy(notes, ([status, , text, advice]) => `${status} ${text} ${advice}`).values()];
  return alike.map((same, at) => {
    const [status, , text, advice] = same[0]!;
    const gpus = formatRanges(
      same.flatMap(([, device]) => device ?? []),
      ',',
    );
    const item = element('li', '', badge(status), gpus ? ` GPU ${gpus}: ` : ' ', data.texts[text]!);
    if (advice !== undefined && advice !== alike[at + 1]?.[0]![3]) {
      item.append(element('p', 'muted', data.texts[advice]!));
    }
    return item;
  });
}

function card({ name, status, about, notes }: PageNode, open: boolean): HTMLElement {
  const heading = [badge(status), ' ', element('b', '', name), ' ', element('span', 'muted', about)];
  const body = notes.length > 0 ? element('ul', '', ...noteItems(notes)) : element('p', '', data.nothing);
  return Object.assign(element('details', '', element('summary', '', ...heading), body), { open });
}

function show(found: PageNode[], most = MAX_SHOWN): void {
  const { length } = found;
  count.textContent = `${formatCount(length, 'node')} found`;
  const worstFirst = found.toSorted((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
  matches.replaceChildren(...worstFirst.slice(0, most).map((node) => card(node, length === 1)));
  if (length > 1) matches.prepend(element('p', 'hosts', compressNodes(found.map(({ name }) => name))));
  if (length <= most) return;
  const more = element('button', '', `Show the other ${length - most}`);
  more.addEventListener('click', () => show(found, Infinity));
  matches.append(more);
}

/** The words that name nodes add up, as do the statuses, and each other word narrows the search. */
function find(query: string): PageNode[] {
  const hosts = new Set<string>();
  const statuses = new Set<Status>();
  const words: string[] = [];
  for (const word of query.toLowerCase().match(/(?:\[[^\]]*\]|[^\s,])+/g) ?? []) {
    const named = attempt(() => expandNodes(word))?.filter((name) => names.has(name)) ?? [];
    const status = STATUSES.find((one) => labelOf(one) === word);
    if (named.length > 0) for (const name of named) hosts.add(name);
    else if (status) statuses.add(status);
    else words.push(word);
  }
  const among = data.nodes.filter(
    ({ name, status }) =>
      (hosts.size === 0 || hosts.has(name.toLowerCase())) && (statuses.size === 0 || statuses.has(status)),
  );
  const matching = (inNotes: boolean): PageNode[] =>
    among.filter(({ name, about, notes }) =>
      words.every(
        (word) =>
          `${name} ${about}`.toLowerCase().includes(word) ||
          (inNotes && notes.some(([, , text]) => texts[text]!.includes(word))),
      ),
    );
  // A note on an odd node names the usual model or driver too, and a search for that must not find the odd one.
  const byFacts = matching(false);
  return byFacts.length > 0 ? byFacts : matching(true);
}

search.addEventListener('input', () => {
  const query = search.value.trim();
  show(query ? find(query) : []);
  if (!query) count.textContent = '';
});

map.addEventListener('click', ({ target }) => {
  const node = data.nodes[[...map.children].indexOf(target as Element)];
  if (!node) return;
  search.value = node.name;
  show([node]);
  matches.scrollIntoView({ block: 'nearest' });
});
