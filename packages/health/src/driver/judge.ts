/** The verdict on what the driver knows. Only what is certainly a fault fails, so that no healthy node is drained. */
import { formatCount, formatList, formatSize } from '@gpu/core';
import type { Verdict } from '@gpu/check';
import type { DeviceInfo } from '@gpu/hip-native';
import type { DescribedMeasurement } from '@gpu/report';
import { derive, known, Unknown, type DriverFacts, type Fact, type SensorReading } from './monitor.js';

/** The sensors hold only the slowdowns that lasted. */
export type DriverData = DriverFacts & { readonly sensors: SensorReading };

interface Problem {
  readonly status: 'fail' | 'warn';
  readonly seen: string;
  readonly advice: string;
  /** What should mend it, if anything short of a repair does. */
  readonly action?: 'reset' | 'reboot';
}

type Found = Problem | false | 0 | '' | undefined;

/** A driver keeps some memory of an idle GPU, and so does this process. */
const MOST_UNOWNED_BYTES = 512 * 2 ** 20;

const REPLACE = 'A reset does not mend this. Ask the vendor to replace the GPU.';
const COOLING = "Check the node's fans, airflow and inlet temperature.";

const fail = (seen: string, advice: string): Problem => ({ status: 'fail', seen, advice });
const needsReset = (seen: string): Problem => ({
  ...fail(seen, 'Drain the node and reset the GPU. If this comes back, have the GPU examined.'),
  action: 'reset',
});
const warn = (seen: string, advice: string): Problem => ({ status: 'warn', seen, advice });

function memoryProblems(data: DriverData): Found[] {
  const errors = known(data.uncorrectableErrors);
  const deferred = known(data.deferredErrors);
  const remapping = known(data.remapping);
  return [
    errors && needsReset(`${formatCount(errors, 'uncorrectable error')} since the driver was loaded`),
    remapping?.failed && fail('the remapping of bad memory has failed, or has no room left', REPLACE),
    remapping?.pending && needsReset('a remapping of bad memory is pending'),
    known(data.sramWornOut) && fail("its SRAM has had more errors than the vendor's threshold", REPLACE),
    known(data.repairPending) && needsReset('the repair of a memory channel or of units is pending'),
    deferred &&
      warn(
        `${formatCount(deferred, 'deferred error')} in memory`,
        'Run --level full on the idle GPU, and watch the count.',
      ),
    errors === undefined &&
      data.alarms.length === 0 &&
      warn(
        'its memory errors are not known',
        'A card with no ECC, or with ECC off, counts none. --level full tests its memory.',
      ),
  ];
}

function linkProblems(data: DriverData): Found[] {
  const link = known(data.hostLink);
  const nvlinks = known(data.nvlinks);
  const narrow =
    link &&
    link.width < link.fullWidth &&
    `its PCIe link is x${link.width}, narrowed from x${link.fullWidth}`;
  return [
    narrow &&
      // Consumer cards, which have no ECC, may be built with fewer lanes than their chips state.
      (link.shouldBeFull && known(data.uncorrectableErrors) !== undefined
        ? fail(narrow, 'Reseat the GPU and its riser.')
        : warn(
            narrow,
            'An idle GPU may narrow its link, and a slot or a consumer card may have fewer lanes. Look again while it works.',
          )),
    // With none up, it is a card with no bridge.
    nvlinks?.up &&
      nvlinks.up < nvlinks.total &&
      warn(
        `${nvlinks.up} of its ${nvlinks.total} NVLinks are up`,
        'Some boards and bridges leave links unused. Compare with a like node, and run --only health.links.',
      ),
  ];
}

function slowdownProblems({ sensors: { slowdowns = [] } }: DriverData): Found[] {
  const [hot, braked] = [slowdowns.includes('hardware-thermal'), slowdowns.includes('power-brake')];
  return [
    hot && fail('hardware slowdown, because of heat', COOLING),
    braked && fail('hardware slowdown, by the power brake', "Check the node's power supplies and cables."),
    !hot &&
      !braked &&
      slowdowns.includes('hardware') &&
      fail('hardware slowdown', "Check the node's cooling and power."),
    !hot && slowdowns.includes('thermal') && warn('it is at its temperature limit', COOLING),
  ];
}

function useProblems(data: DriverData, { modes, memoryFromHost }: DeviceInfo): Found[] {
  const processes = known(data.processes) ?? [];
  const unowned = known(data.unownedBytes) ?? 0;
  return [
    // The server of MPS is always there.
    processes.length > (modes?.mps ? 1 : 0) &&
      warn(
        `it is in use by ${formatCount(processes.length, 'process', 'processes')} (${formatList(processes.map(String), 8)})`,
        'If no job should be running, end what is left of the last one.',
      ),
    !memoryFromHost &&
      unowned > MOST_UNOWNED_BYTES &&
      warn(
        `${formatSize(unowned)} of its memory is in use, and no process is listed`,
        'A display or a process outside this container may have it. If not, it has leaked, and a reset frees it.',
      ),
  ];
}

/** The facts that the verdict rests on, by the names that a summary gives those that are not known. */
const JUDGED = {
  uncorrectableErrors: 'memory errors',
  remapping: 'remapping',
  sramWornOut: 'SRAM threshold',
  repairPending: 'repairs',
  recovery: 'recovery action',
  hostLink: 'PCIe width',
  nvlinks: 'NVLinks',
  processes: 'processes',
  unownedBytes: 'leaked memory',
} satisfies Partial<Record<keyof DriverFacts, string>>;

function unknownFacts(data: DriverData): string[] {
  const names = Object.entries(JUDGED).filter(([key]) => data[key as keyof DriverFacts] instanceof Unknown);
  return [...names.map(([, name]) => name), ...(data.sensors.slowdowns ? [] : ['slowdowns'])];
}

/** These differ between healthy GPUs, so none is compared, except the count of NVLinks on a GPU that uses any. */
function measurementsOf(data: DriverData): Record<string, DescribedMeasurement> {
  const { sensors, remapping, hostLink, nvlinks } = data;
  const unread = new Unknown('the driver does not say');
  const rows: [name: string, Fact<DescribedMeasurement['value']> | undefined, unit?: string][] = [
    ['serial', data.serial],
    ['firmware', data.firmware],
    ['uncorrectableErrors', data.uncorrectableErrors],
    ['lifetimeUncorrectableErrors', data.lifetimeUncorrectableErrors],
    ['deferredErrors', data.deferredErrors],
    ['correctedErrors', data.correctedErrors],
    ['remapped', derive(remapping, ({ count }) => count)],
    ['sramThresholdExceeded', data.sramWornOut],
    ['repairPending', data.repairPending],
    ['recoveryAction', derive(data.recovery, (action) => (action === false ? 'none' : action))],
    ['pcieWidth', derive(hostLink, ({ width }) => width), 'lanes'],
    ['pcieReplays', data.linkReplays],
    ['nvlinksUp', derive(nvlinks, (links) => links?.up)],
    ['slowdowns', sensors.slowdowns ? sensors.slowdowns.join(', ') || 'none' : unread],
    ['temperature', sensors.temperatureC ?? unread, '°C'],
    ['powerLimit', sensors.powerLimitWatts ?? unread, 'W'],
    ['processes', derive(data.processes, ({ length }) => length)],
    ['unownedMemory', data.unownedBytes, 'bytes'],
  ];
  const measurements: Record<string, DescribedMeasurement> = {};
  for (const [name, value, unit] of rows) {
    if (value instanceof Unknown) measurements[name] = { value: `not known: ${value.reason}`, kind: 'info' };
    else if (value !== undefined) measurements[name] = { value, kind: 'info', ...(unit && { unit }) };
  }
  if (known(nvlinks)?.up) measurements.nvlinksUp!.kind = 'capacity';
  return measurements;
}

export function judgeDriver(data: Fact<DriverData>, info: DeviceInfo): Verdict {
  if (data instanceof Unknown) return { status: 'skip', summary: `not known: ${data.reason}` };
  const recovery = known(data.recovery);
  const problems = [
    ...data.alarms.map((alarm) =>
      fail(alarm, "Drain the node, and look for the driver's messages in dmesg."),
    ),
    recovery && {
      ...fail(`the driver asks for ${recovery}`, 'Drain the node, and do as the driver asks.'),
      action: data.recoveryBy,
    },
    ...memoryProblems(data),
    ...slowdownProblems(data),
    ...linkProblems(data),
    ...useProblems(data, info),
  ].filter((found) => typeof found === 'object');
  const measurements = measurementsOf(data);
  const unknown = unknownFacts(data);
  const gaps = unknown.length > 0 ? `; not known: ${unknown.join(', ')}` : '';
  if (problems.length === 0)
    return { status: 'pass', summary: `the driver reports no fault${gaps}`, measurements };

  const faults = problems.filter(({ status }) => status === 'fail');
  const worst = faults.length > 0 ? faults : problems;
  const serial = known(data.serial);
  const listed = (some: Problem[]): string => some.map(({ seen }) => seen).join('; ');
  const actions = worst.map(({ action }) => action);
  return {
    status: worst[0]!.status,
    summary: listed(worst),
    expected: 'an idle GPU, of which the driver can say that it has no fault',
    seen: `${listed(problems)}${serial ? ` (serial number ${serial})` : ''}${gaps}`,
    advice: [...new Set(worst.map(({ advice }) => advice))].join(' '),
    ...(actions.every(Boolean) && { action: actions.includes('reboot') ? 'reboot' : 'reset' }),
    measurements,
  };
}
