// Runs in the page. It holds the model, so any kernel's curves are drawn when that kernel is chosen.
import type { KernelOccupancy } from '../document.js';
import { matchesAnywhere } from '../names/patterns.js';
import { detailMarkup, listMarkup, PAGE_ROWS, type PageData, rangeText } from './page-parts.js';

declare const data: PageData;

type Row = PageData['kernels'][number];

const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const search = element<HTMLInputElement>('search');
const arch = element<HTMLSelectElement>('arch');
const kernelOf = ([name, figures]: Row): KernelOccupancy => ({
  ...data.names[name]!,
  ...data.figures[figures]!,
});

let matches = data.kernels;
let first = 0;
let chosen = matches[0];

function choose(row: Row | undefined): void {
  chosen = row;
  element('detail').innerHTML = row ? detailMarkup(kernelOf(row)).toString() : '';
}

function drawList(): void {
  const rows = matches.slice(first, first + PAGE_ROWS);
  element('list').innerHTML = listMarkup(rows.map(kernelOf)).toString();
  const buttons = [...element('list').querySelectorAll('tbody td:first-child')].map((cell, at) => {
    const button = document.createElement('button');
    button.textContent = cell.textContent;
    button.setAttribute('aria-current', String(rows[at] === chosen));
    button.addEventListener('click', () => {
      choose(rows[at]);
      for (const other of buttons) other.setAttribute('aria-current', String(other === button));
    });
    cell.replaceChildren(button);
    return button;
  });
  element('range').textContent = rangeText(first, matches.length);
  element<HTMLButtonElement>('previous').disabled = first === 0;
  element<HTMLButtonElement>('next').disabled = first + PAGE_ROWS >= matches.length;
}

function filter(): void {
  let named: boolean[] = [];
  try {
    named = data.names.map(matchesAnywhere('the search', search.value.trim()));
  } catch {
    // A regular expression that is half typed matches nothing.
  }
  matches = data.kernels.filter(
    ([name, figures]) => named[name] && (arch.value === '' || data.figures[figures]!.target === arch.value),
  );
  first = 0;
  choose(matches[0]);
  drawList();
}

function turn(rows: number): void {
  first += rows;
  drawList();
}

search.addEventListener('input', filter);
arch.addEventListener('change', filter);
element('previous').addEventListener('click', () => turn(-PAGE_ROWS));
element('next').addEventListener('click', () => turn(PAGE_ROWS));
element('controls').hidden = false;
filter();
