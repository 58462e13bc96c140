import { compressNodes, formatCount, formatList, formatNumber, formatRanges, groupBy } from '@gpu/core';
import {
  isHealthy,
  tableOf,
  verdictLine,
  worstStatus,
  type Cell,
  type Outline,
  type Section,
  type Table,
} from '@gpu/report';
import type { DeviceGroup, Finding, Fleet } from '../fleet.js';

/** When a whole fleet fails, each GPU in its own words, nobody reads them all. */
const MAX_ROWS = 200;
/** A longer list of nodes goes in the last column, where it widens no other row. */
const MAX_NODES_WIDTH = 32;
const MAX_IGNORED = 10;

function withoutEmptyColumns({ columns, rows }: Table): Table {
  const used = (_: unknown, at: number): boolean => rows.some((row) => row[at] !== null && row[at] !== '');
  const kept = columns.map(used);
  return {
    columns: columns.filter((_, at) => kept[at]),
    rows: rows.map((row) => row.filter((_, at) => kept[at])),
  };
}

function verdict({ nodes }: Fleet): Outline['verdict'] {
  const status = worstStatus(nodes.map((node) => node.status));
  const healthy = nodes.filter((node) => isHealthy(node.status)).length;
  const silent = nodes.filter((node) => node.devices === 0 && node.status === 'error').length;
  const checked = nodes.filter((node) => node.devices > 0);
  const emulated = checked.length > 0 && checked.every((node) => node.emulated);
  const text = `${healthy} of ${formatCount(nodes.length, 'node')} healthy${silent > 0 ? `, ${silent} with no result` : ''}`;
  return verdictLine(status, text, { emulated });
}

function findingRow({ status, check, message }: Finding, indexes: string, names: string[]): Cell[] {
  const list = compressNodes(names);
  const fits = names.length === 1 || list.length <= MAX_NODES_WIDTH;
  const [nodes, text] = fits
    ? [list, message]
    : [formatCount(names.length, 'node'), `${message}; on ${list}`];
  return [{ value: status, status }, nodes, indexes, check ?? null, text];
}

/** A row for each finding, with the GPUs of a node that share it, and then the nodes that do, joined. */
function findingsSection(title: string, findings: Finding[]): Section {
  const alike = groupBy(findings, ({ status, check, message }) => [status, check, message].join('\n'));
  const rows = [...alike.values()].flatMap((same) => {
    const byIndexes = groupBy(
      groupBy(same, ({ node }) => node),
      ([, own]) =>
        formatRanges(
          own.flatMap(({ device }) => device ?? []),
          ',',
        ),
    );
    return [...byIndexes].map(([indexes, nodes]) => ({
      finding: same[0]!,
      indexes,
      names: nodes.map(([name]) => name),
    }));
  });
  const overflow = `The first ${MAX_ROWS} of ${rows.length} are listed; JSON and CSV have them all.`;
  return {
    title,
    lines: rows.length > MAX_ROWS ? [overflow] : [],
    table: {
      columns: ['status', 'node', 'GPU', 'check', 'finding'],
      rows: rows.slice(0, MAX_ROWS).map(({ finding, indexes, names }) => findingRow(finding, indexes, names)),
    },
  };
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

export function fleetOutline(fleet: Fleet): Outline {
  const { nodes, findings, ignored } = fleet;
  const problems = findings.filter(({ status }) => !isHealthy(status));
  const advice = new Map(
    problems.flatMap(({ check, kind, advice }) => (advice ? [[check ?? kind, advice]] : [])),
  );
  const lists: [string, string[]][] = [
    ['not healthy', nodes.filter(({ status }) => !isHealthy(status)).map(({ name }) => name)],
    ['emulated', nodes.filter(({ emulated }) => emulated).map(({ name }) => name)],
  ];
  return {
    title: `GPU fleet of ${formatCount(nodes.length, 'node')}`,
    verdict: verdict(fleet),
    facts: lists
      .filter(([, names]) => names.length > 0)
      .map(([label, names]) => [label, compressNodes(names)]),
    sections: [
      findingsSection('Needs attention', problems),
      { title: 'What to try', facts: [...advice] },
      findingsSection(
        'Worth knowing',
        findings.filter(({ status }) => isHealthy(status)),
      ),
      groupsSection(fleet),
      ...fleet.groups.map(figuresSection),
      {
        lines:
          ignored.length > 0 ? [`Not check reports, so left out: ${formatList(ignored, MAX_IGNORED)}`] : [],
      },
    ].map((section: Section) => ({ ...section, table: section.table && withoutEmptyColumns(section.table) })),
  };
}
