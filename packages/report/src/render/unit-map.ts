import { formatNumber } from '@gpu/core';
import { markup, type Markup } from '../markup.js';
import type { UnitMap } from '../report.js';

export const UNIT_MAP_STYLE = `
.unit-map { max-width: none; }
.unit-map dl { display: block; }
.unit-map dl div { display: grid; grid-template-columns: 5rem 1fr; gap: .5rem; align-items: baseline; padding-bottom: .3rem; break-inside: avoid; }
.unit-map dd { display: flex; flex-wrap: wrap; gap: 3px; }
.unit { min-width: 2.1rem; padding: .15rem .2rem; border: 1px solid transparent; border-radius: 4px; font-size: .75rem; text-align: center; background: color-mix(in srgb, var(--series-0) var(--shade, 0%), transparent); }
.unit.marked { background: var(--status); color: var(--background); font-weight: 700; }
.unit.unreached { border: 1px dashed var(--muted); }
`;

/** The share of the colour that the lowest value gets, and how much more the highest. Text stays readable on both. */
const [LEAST_SHADE, SHADE_RANGE] = [12, 38];

/** More groups than this, such as an MI300X's 32, are set side by side where there is room. */
const MOST_ROWS = 10;

/** A row for each group and a square for each unit, shaded by its value. Marked units are also listed in words. */
export function unitMapMarkup({ label, format, groups, marks = [] }: UnitMap, title: string): Markup {
  const shown = (value: number): string =>
    format === 'percent' ? `${formatNumber(value * 100, 3)}%` : formatNumber(value);
  const sorted = Float64Array.from(
    groups.flatMap(({ values }) => values.filter((value) => value !== null)),
  ).sort();
  const [low = 0, high = 0] = [sorted[0], sorted.at(-1)];
  // Percentages that are all within one point are alike, and the shading must not make a pattern of their noise.
  const span = Math.max(high - low, format === 'percent' ? 0.01 : Number.MIN_VALUE);
  const unit = (id: number, value: number | null): Markup => {
    const own = marks.filter((mark) => mark.id === id);
    const hint = [value === null ? 'never reached' : shown(value), ...own.map(({ note }) => note)].join('; ');
    const kind = own[0] ? ` marked ${own[0].status}` : value === null && ' unreached';
    const shade = value === null ? 0 : Math.round(LEAST_SHADE + (SHADE_RANGE * (value - low)) / span);
    return markup`<span class="unit${kind}" style="--shade: ${shade}%" title="Unit ${id}: ${hint}">${id}</span>`;
  };
  const rows = groups.map(
    ({ name, ids, values }) =>
      markup`<div><dt>${name}</dt><dd>${ids.map((id, at) => unit(id, values[at] ?? null))}</dd></div>\n`,
  );
  const widest = groups.reduce((most, { ids }) => Math.max(most, ids.length), 0);
  const columns = groups.length > MOST_ROWS && markup` style="columns: ${Math.ceil(6 + 2.5 * widest)}rem"`;
  const key = [
    sorted.length > 0 && `A stronger shade is more ${label}, from ${shown(low)} to ${shown(high)}.`,
    groups.some(({ values }) => values.includes(null)) && ' A unit with a dashed outline was never reached.',
  ];
  const notes = marks.map(
    ({ id, status, note }) => markup`<li><span class="badge ${status}">unit ${id}</span> ${note}</li>`,
  );
  return markup`<figure class="unit-map"><figcaption>${title}</figcaption>
<dl${columns}>${rows}</dl><p class="muted">${key}</p>${notes.length > 0 && markup`<ul>${notes}</ul>`}</figure>`;
}
