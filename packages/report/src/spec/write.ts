import {
  naturalOrder,
  formatSize,
  groupBy,
  InputError,
  requireList,
  requireNumber,
  requireOneOf,
} from '@gpu/core';
import { stringify } from 'yaml';
import { resultsById } from '../compare/reports.js';
import { formatModes } from '../identity.js';
import { describeMeasurement } from '../measurement.js';
import { renderJson } from '../render/json.js';
import type { DeviceRecord, Report, Result } from '../report.js';
import { exitStatus, isHealthy } from '../status.js';
import { validateSpec } from './read.js';
import type { NodeKind, Spec } from './spec.js';

const HEADER = `# What a node should be, for gpu check --spec and gpu fleet merge --spec. What is left out is not judged.
# To have a merge fail old reports, add a line such as "maxAge: 7d".
`;

/** The GPUs of one model in one report. */
interface Sample {
  report: Report;
  gpus: DeviceRecord[];
}

function requireGood(report: Report): void {
  const bad = report.results.find(({ status }) => !isHealthy(status) && status !== 'skip');
  const why =
    (bad && `${bad.id} is ${bad.status}: ${bad.summary}`) ||
    (report.interrupted && 'its run was interrupted') ||
    ((exitStatus(report) !== 0 || report.devices.length === 0) && 'nothing was checked');
  if (why)
    throw new InputError(
      'unhealthy-report',
      `${report.host.name} cannot be the model for a spec, since ${why}`,
    );
}

/** Three digits, and never rounded up. */
function roundedDown(value: number): number {
  const step = 10 ** (Math.floor(Math.log10(value)) - 2);
  return Number((Math.floor(value / step + 1e-9) * step).toPrecision(3));
}

/** A spec cannot spell every unit or a number with an exponent, and a bare number is in the measurement's own unit. */
function withUnit(floor: number, unit = ''): number | string {
  const text = `${floor} ${unit}`;
  return /^[\d.]+ [a-z%µ]\S*$/i.test(text) ? text : floor;
}

/** A floor for each speed that all of some GPUs or nodes have, below that of the slowest. */
function floorsBelow(subjects: Map<string, Result>[], tolerance: number): NodeKind['floors'] {
  const floors: NonNullable<NodeKind['floors']> = {};
  for (const [id, { measurements }] of subjects[0]!) {
    for (const [name, first] of Object.entries(measurements)) {
      const { kind, better, unit, tolerance: own = 0 } = describeMeasurement(first);
      if (kind !== 'performance' || better !== 'higher') continue;
      const speeds = subjects.map(
        (results) => describeMeasurement(results.get(id)?.measurements[name] ?? 0).value,
      );
      const floor = roundedDown(Math.min(...speeds.map(Number)) * (1 - Math.max(tolerance, own)));
      if (floor > 0) (floors[id] ??= {})[name] = withUnit(floor, unit);
    }
  }
  return floors;
}

function floorsOf(samples: Sample[], tolerance: number): NodeKind['floors'] {
  if (samples[0]!.gpus[0]!.emulated) return undefined;
  const ofGpus = samples.flatMap(({ report, gpus }) => gpus.map(({ index }) => resultsById(report, index)));
  const ofNodes = samples.map(({ report }) => resultsById(report, null));
  const floors = { ...floorsBelow(ofGpus, tolerance), ...floorsBelow(ofNodes, tolerance) };
  return Object.keys(floors).length > 0 ? floors : undefined;
}

function kindOf(samples: Sample[], tolerance: number): NodeKind {
  const gpus = samples.flatMap((sample) => sample.gpus);
  const modes = new Set(gpus.map(formatModes));
  const drivers = [...new Set(gpus.flatMap(({ driverVersion }) => driverVersion ?? []))].sort(naturalOrder);
  const memoryBytes = Math.min(...gpus.map((gpu) => gpu.memoryBytes ?? 0));
  return {
    model: gpus[0]!.name,
    count: countOf(samples[0]!),
    memory: memoryBytes >= 1024 ** 2 ? formatSize(memoryBytes) : undefined,
    units: Math.min(...gpus.map(({ units }) => units)) || undefined,
    driver: drivers.length > 1 ? drivers : drivers[0],
    mode: modes.size === 1 ? [...modes][0] : undefined,
    floors: floorsOf(samples, tolerance),
  };
}

function countOf({ report, gpus }: Sample): number {
  return (gpus.length === report.devices.length && report.visibleDevices) || gpus.length;
}

/**
 * The spec that some good nodes meet, with a kind for each model, count and mode among them. A floor lies below the
 * slowest GPU's speed by `tolerance`, 0.1 by default, or by the measurement's own. Emulated speeds get none.
 */
export function specOf(reports: readonly Report[], options: { tolerance?: number } = {}): Spec {
  const tolerance = requireNumber('tolerance', options.tolerance ?? 0.1, 0, 0.99);
  requireList('reports', reports).forEach(requireGood);
  const samples = reports.flatMap((report) =>
    [...groupBy(report.devices, ({ name }) => name).values()].map((gpus): Sample => ({ report, gpus })),
  );
  const alike = groupBy(samples, (sample) =>
    [sample.gpus[0]!.name, countOf(sample), formatModes(sample.gpus[0]!)].join('\n'),
  );
  const kinds = [...alike.values()].map((same) => kindOf(same, tolerance));
  return validateSpec({ schemaVersion: 1, ...(kinds.length > 1 ? { kinds } : kinds[0]) });
}

/** A spec as a whole file. */
export function renderSpec(spec: Spec, format: 'yaml' | 'json' = 'yaml'): string {
  return requireOneOf('format', format, ['yaml', 'json']) === 'json'
    ? renderJson(spec)
    : HEADER + stringify(spec);
}
