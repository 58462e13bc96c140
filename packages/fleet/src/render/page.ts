import { formatCount } from '@gpu/core';
import { markup, renderNodesPage, plotMarkup, type Markup } from '@gpu/report';
import type { DeviceGroup, Fleet, FleetNode, TypicalFigure } from '../fleet.js';
import { notesOf } from './causes.js';
import { fleetSummary } from './outline.js';

const STYLE = `
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 28rem), 1fr)); gap: 0 2rem; }
`;

function about({ devices, emulated, model, driver, file }: FleetNode): string {
  const gpus = formatCount(devices, emulated ? 'emulated GPU' : 'GPU');
  return [gpus, model, driver && `driver ${driver}`, file].filter(Boolean).join(', ');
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
  return renderNodesPage({
    outline: fleetSummary(fleet),
    nodes: fleet.nodes.map((node) => ({ name: node.name, status: node.status, about: about(node) })),
    notes: notesOf(fleet),
    labels: {},
    legend: 'The round ones are not healthy.',
    nothing: 'Nothing sets this node apart.',
    appendix: fleet.groups.map(distributions),
    style: STYLE,
  });
}
