import { compressNodes, formatCount, formatList, formatNumber } from '@gpu/core';
import {
  formatTime,
  isHealthy,
  knownFacts,
  nodeSections,
  tableOf,
  verdictLine,
  worstStatus,
  type Outline,
  type Section,
} from '@gpu/report';
import type { DeviceGroup, Fleet, FleetNode } from '../fleet.js';
import { notesOf } from './causes.js';

const MAX_IGNORED = 10;

function verdict({ nodes, findings }: Fleet): Outline['verdict'] {
  const status = worstStatus(nodes.map((node) => node.status));
  const healthy = nodes.filter((node) => isHealthy(node.status)).length;
  const lost = new Set(
    findings.flatMap(({ node, kind }) => (kind === 'no-result' || kind === 'unreadable' ? node : [])),
  );
  const silent = nodes.filter((node) => node.devices === 0 && lost.has(node.name)).length;
  const checked = nodes.filter((node) => node.devices > 0);
  const emulated = checked.length > 0 && checked.every((node) => node.emulated);
  const text = `${healthy} of ${formatCount(nodes.length, 'node')} healthy${silent > 0 ? `, ${silent} with no result` : ''}`;
  return verdictLine(status, text, { emulated });
}

/** When the reports were made, since a folder that is old throughout has no finding for it. */
function period(nodes: FleetNode[]): string {
  const times = nodes.flatMap(({ startedAt = '' }) => Date.parse(startedAt) || []).sort((a, b) => a - b);
  const ends = [...times.slice(0, 1), ...times.slice(-1)].map((time) =>
    formatTime(new Date(time).toISOString()),
  );
  return [...new Set(ends)].join(' to ');
}

function groupsSection({ groups }: Fleet): Section {
  const table = tableOf(groups, {
    nodes: ({ nodes }) => nodes,
    GPUs: ({ devices }) => devices,
    healthy: ({ healthy }) => healthy,
    driver: ({ drivers }) => drivers.join(', '),
    device: ({ device }) => device,
  });
  return { title: 'Devices', table };
}

function figuresSection({ device, figures }: DeviceGroup): Section {
  const table = tableOf(figures, {
    check: ({ check }) => check,
    measurement: ({ name }) => name,
    typical: ({ typical }) => typical,
    range: ({ percentiles }) =>
      percentiles && `${formatNumber(percentiles[0]!)} to ${formatNumber(percentiles.at(-1)!)}`,
    GPUs: ({ devices }) => devices,
  });
  return { title: `Typical figures of ${device}`, appendix: true, table };
}

/** All but the findings, which a page lays out in its own way. */
export function fleetSummary(fleet: Fleet): Outline {
  const { nodes, ignored } = fleet;
  const hosts = (wanted: (node: FleetNode) => boolean): string =>
    compressNodes(nodes.filter(wanted).map(({ name }) => name));
  return {
    title: `GPU fleet of ${formatCount(nodes.length, 'node')}`,
    verdict: verdict(fleet),
    facts: knownFacts([
      ['not healthy', hosts(({ status }) => !isHealthy(status))],
      ['emulated', hosts(({ emulated }) => emulated)],
      ['checked', period(nodes)],
    ]),
    sections: [
      groupsSection(fleet),
      ...fleet.groups.map(figuresSection),
      {
        lines:
          ignored.length > 0 ? [`Not check reports, so left out: ${formatList(ignored, MAX_IGNORED)}`] : [],
      },
    ],
  };
}

export function fleetOutline(fleet: Fleet): Outline {
  const summary = fleetSummary(fleet);
  return { ...summary, sections: [...nodeSections(notesOf(fleet), 'finding'), ...summary.sections] };
}
