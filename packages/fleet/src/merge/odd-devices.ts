import { formatCount, formatSize, groupBy } from '@gpu/core';
import { formatDevice, formatModes, isHealthy, sameMemory } from '@gpu/report';
import type { DeviceGroup, TypicalFigure } from '../fleet.js';
import { commonest } from './commonest.js';
import { markOddFigures } from './odd-figures.js';
import type { Group, Gpu, NodeDigest, Peers, Remark } from './like-devices.js';
import { markUnchecked, wasChecked } from './unchecked.js';

/** What every group of one merge is held to. */
interface Standards {
  tolerance: number;
  /** Whether the merge holds all reports to one spec. */
  bySpec: boolean;
  /** Whether any GPU in the fleet is not emulated. */
  anyReal: boolean;
}

/** Leaves a remark on each node or GPU whose value is not the commonest, and returns that value. */
function markOdd<Thing extends { remarks: Remark[] }, Value>(
  things: 'nodes' | 'GPUs',
  values: Map<Thing, Value>,
  remarkOn: (value: Value, usual: Value, thing: Thing) => Remark,
): Value | undefined {
  if (values.size === 0) return undefined;
  const usual = commonest([...values.values()]);
  for (const [thing, value] of values) {
    if (value === usual.value) continue;
    const remark = remarkOn(value, usual.value, thing);
    thing.remarks.push({ ...remark, message: `${remark.message}; ${usual.phrase(things)}` });
  }
  return usual.value;
}

function markDeviceCounts(gpus: Gpu[]): number {
  const counts = new Map<NodeDigest, number>();
  for (const [node, { length }] of groupBy(gpus, (gpu) => gpu.node)) {
    const { visibleDevices = node.gpus.length } = node.run;
    const unchecked = visibleDevices - node.gpus.length;
    // Nothing says what kind the GPUs that were left out are, unless all the others are of one.
    counts.set(node, length === node.gpus.length ? length + unchecked : length);
  }
  markOdd('nodes', counts, (count, usual, node) => {
    const own = node.gpus.length > count ? ` of type ${gpus[0]!.device.name}` : '';
    const message = `has ${formatCount(count, 'GPU')}${own}`;
    if (count > usual) return { status: 'warn', kind: 'device-count', message };
    const advice =
      'Look for a GPU that fell off the bus (lspci, dmesg), and check the *_VISIBLE_DEVICES variables.';
    return { status: 'fail', kind: 'device-count', message, advice };
  });
  return counts.size;
}

/** Marks the devices whose units or memory are odd, and returns the usual ones. */
function markSizes(gpus: Gpu[]): { units: number; memoryBytes?: number } {
  const units = gpus.map(({ device }) => device.units);
  const column = { check: 'device', name: 'units', subjects: gpus, values: units, spreads: [] };
  markOddFigures({ ...column, kind: 'capacity' }, 'GPUs', 0);
  const memoryBytes = commonest(gpus.map(({ device }) => device.memoryBytes)).value;
  for (const { device, remarks } of gpus) {
    if (sameMemory(device.memoryBytes, memoryBytes)) continue;
    remarks.push({
      status: device.memoryBytes! < memoryBytes! ? 'fail' : 'warn',
      kind: 'capacity',
      check: 'device',
      subject: 'memory',
      message: `memory is ${formatSize(device.memoryBytes!)}; like GPUs have ${formatSize(memoryBytes!)}`,
    });
  }
  return { units: commonest(units).value, memoryBytes };
}

/** Marks the nodes on another version than the others, and returns every version. */
export function markVersions(
  subject: string,
  nodes: NodeDigest[],
  versionOf: (node: NodeDigest) => string | undefined,
): string[] {
  const versions = new Map(nodes.flatMap((node) => (versionOf(node) ? [[node, versionOf(node)!]] : [])));
  markOdd('nodes', versions, (version) => ({
    status: 'warn',
    kind: 'version',
    subject,
    message: `${subject} is ${version}`,
  }));
  return [...new Set(versions.values())];
}

/** Marks the devices that are in another mode than their like, and returns the usual one. */
function markModes(gpus: Gpu[]): string[] | undefined {
  const recorded = gpus.filter(({ device }) => device.modeNames);
  const modes = new Map(recorded.map((gpu) => [gpu, formatModes(gpu.device)]));
  const usual = markOdd('GPUs', modes, (mode) => ({
    status: 'warn',
    kind: 'policy',
    check: 'device',
    subject: 'mode',
    message: `mode is ${mode}`,
  }));
  return recorded.find((gpu) => modes.get(gpu) === usual)?.device.modeNames;
}

/** Marks the GPUs or nodes whose results differ from those of their like, and says what is usual. */
function markResults(peers: Peers, { tolerance, bySpec }: Standards): TypicalFigure[] {
  markUnchecked(peers, bySpec);
  return [...peers.columns.values()].flatMap((ofCheck) =>
    [...ofCheck.values()].flatMap((column) => markOddFigures(column, peers.things, tolerance) ?? []),
  );
}

/** Leaves a remark on each device and node that stands out from a group of like ones, and describes the group. */
export function markOddDevices(group: Group, standards: Standards): DeviceGroup {
  const gpus = group.gpus.members;
  const sample = gpus[0]!.device;
  if (sample.emulated && standards.anyReal) {
    for (const { remarks } of gpus) {
      remarks.push({
        status: 'fail',
        kind: 'emulated',
        message: 'is emulated, so no real GPU was checked',
        advice: 'Run gpu check on the node without --backend emulator, --fallback or GPU_SDK_BACKEND.',
      });
    }
  }
  const nodes = markDeviceCounts(gpus);
  const device = formatDevice({ ...sample, ...markSizes(gpus), modeNames: markModes(gpus) });
  const records = new Map(gpus.map((gpu) => [gpu.node, gpu.device]));
  const drivers = markVersions('driver', [...records.keys()], (node) => records.get(node)!.driverVersion);
  markVersions('runtime', [...records.keys()], (node) => records.get(node)!.runtimeVersion);
  markVersions('kernel', group.nodes.members, ({ run }) => run.host.kernel);
  const figures = [...markResults(group.gpus, standards), ...markResults(group.nodes, standards)];
  for (const { statuses, remarks } of gpus) {
    if (!wasChecked(statuses))
      remarks.push({ status: 'skip', kind: 'unchecked', message: 'nothing was checked' });
  }
  const healthy = gpus.filter(({ remarks }) => remarks.every(({ status }) => isHealthy(status))).length;
  return { device, nodes, devices: gpus.length, healthy, drivers, figures };
}
