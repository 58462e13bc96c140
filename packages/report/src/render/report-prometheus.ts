/** Prometheus's text format, as the node exporter's textfile collector takes it: gauges, with no timestamps. */
import { groupBy } from '@gpu/core';
import { describeMeasurement } from '../measurement.js';
import type { Report, Result } from '../report.js';
import { exitStatus, STATUSES } from '../status.js';
import { terminalSafe } from '../terminal.js';
import { actionOf, verdictOf } from '../verdict.js';

type Labels = Record<string, string | number | boolean | null | undefined>;
/** One whose value is not a finite number is left out. */
type Sample = [labels: Labels, value: unknown];

function labelText(labels: Labels): string {
  return Object.entries(labels)
    .filter(([, value]) => (value ?? '') !== '')
    .map(([name, value]) => `${name}="${terminalSafe(String(value)).replace(/["\\]/g, '\\$&')}"`)
    .join();
}

/** A series may stand only once, so a check that ran several times is given by its worst run. */
function worstRuns(results: readonly Result[]): Result[] {
  const rank = ({ status }: Result): number => STATUSES.indexOf(status);
  const runs = groupBy(results, ({ device, id }) => `${device} ${id}`);
  return [...runs.values()].map((some) => some.sort((a, b) => rank(a) - rank(b))[0]!);
}

function measured(results: readonly Result[], part: 'value' | 'spread'): Sample[] {
  return results.flatMap(({ device, id, measurements }) =>
    Object.entries(measurements).map(([name, measurement]): Sample => {
      const { unit, [part]: value } = describeMeasurement(measurement);
      return [{ gpu: device, check: id, name, unit }, typeof value === 'boolean' ? Number(value) : value];
    }),
  );
}

function gaugesOf(report: Report): [name: string, help: string, samples: Sample[]][] {
  const { devices, chosenDevices, interrupted, startedAt = '', durationMs = NaN } = report;
  // A run that ended before it had its devices has not shown that there are none.
  const uncounted = devices.length === 0 && (chosenDevices !== undefined || interrupted);
  const visibleDevices = report.visibleDevices ?? (uncounted ? NaN : devices.length);
  const { status, action, reason } = verdictOf(report);
  const results = worstRuns(report.results);
  return [
    [
      'status',
      "1 for the run's worst status, and 0 for the others.",
      STATUSES.map((one) => [{ status: one }, Number(one === status)]),
    ],
    ['exit_status', 'The exit status that the results mean.', [[{}, exitStatus(report)]]],
    ['verdict_info', 'What to do, and why.', [[{ action, reason }, 1]]],
    ['start_time_seconds', 'When the run began, in Unix time.', [[{}, Date.parse(startedAt) / 1000]]],
    ['duration_seconds', 'How long the run took.', [[{}, durationMs / 1000]]],
    ['visible_devices', 'How many GPUs the run could see.', [[{}, visibleDevices]]],
    [
      'device_info',
      'A GPU that was checked.',
      devices.map(({ index, name, uuid, pciBusId, driverVersion, emulated }) => [
        { gpu: index, model: name, uuid, pci_bus_id: pciBusId, driver: driverVersion, emulated },
        1,
      ]),
    ],
    [
      'result_info',
      'The result of a check on a GPU, or with no gpu label on the node.',
      results.map((one) => [
        { gpu: one.device, check: one.id, status: one.status, action: actionOf(one) },
        1,
      ]),
    ],
    ['measurement', 'A figure that a check measured.', measured(results, 'value')],
    [
      'measurement_spread',
      "The robust standard deviation of a figure's repeats.",
      measured(results, 'spread'),
    ],
  ];
}

export function reportPrometheus(report: Report): string {
  // These keep apart the series of several files in one folder, such as those of a passive and a quick run.
  const run = { node: report.host.name, level: report.level, only: report.only?.join() };
  return gaugesOf(report)
    .map(([suffix, help, samples]) => {
      const name = `gpu_check_${suffix}`;
      const lines = samples
        .filter(([, value]) => Number.isFinite(value))
        .map(([labels, value]) => `${name}{${labelText({ ...run, ...labels })}} ${value as number}\n`);
      return lines.length > 0 ? `# HELP ${name} ${help}\n# TYPE ${name} gauge\n${lines.join('')}` : '';
    })
    .join('');
}
