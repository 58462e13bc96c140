// The parts of the page that are drawn here at first, and then again by the page's own script.
import { markup, type Markup, outlineMarkup, plotMarkup, tableMarkup } from '@gpu/report';
import { displayName, type KernelOccupancy } from '../document.js';
import { curvePlots, kernelFacts } from './detail.js';
import { wideTable } from './kernel-tables.js';

/** A library has each name for every architecture, and few different sets of figures, so both are stored once. */
export interface PageData {
  names: Pick<KernelOccupancy, 'name' | 'demangled'>[];
  figures: Omit<KernelOccupancy, 'name' | 'demangled'>[];
  /** For each kernel, worst first, its place in those two. */
  kernels: [name: number, figures: number][];
}

export const PAGE_ROWS = 100;

export function listMarkup(kernels: KernelOccupancy[]): Markup {
  return tableMarkup(wideTable(kernels), 'Kernels, worst first');
}

export function rangeText(first: number, total: number): string {
  return total === 0
    ? 'No kernel matches'
    : `${first + 1} to ${Math.min(first + PAGE_ROWS, total)} of ${total}`;
}

export function detailMarkup(kernel: KernelOccupancy): Markup {
  const plots = curvePlots(kernel).map(plotMarkup);
  return markup`<h2>${displayName(kernel)} <span class="muted">on ${kernel.target}</span></h2>
<div class="curves">${plots}</div>${outlineMarkup({ facts: kernelFacts(kernel), sections: [] })}`;
}
