import { formatCount, formatSize, getOrCreate, groupBy } from '@gpu/core';
import { formatDevice, formatModes, isHealthy, sameMemory } from '@gpu/report';
import type { DeviceGroup } from '../fleet.js';
import { commonest } from './commonest.js';
import { markOddFigures } from './odd-figures.js';
import type { Group, Gpu, NodeDigest, Remark } from './like-devices.js';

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
  const counts = new Map([...groupBy(gpus, ({ node }) => node)].map(([node, own]) => [node, own.length]));
  markOdd('nodes', counts, (count, usual, node) => {
    const own = node.gpus.length > count ? ` of type ${gpus[0]!.device.name}` : '';
    const message = `has ${formatCount(count, 'GPU')}${own}`;
    return { status: count < usual ? 'fail' : 'warn', kind: 'device-count', message };
  });
  return counts.size;
}

/** Marks the devices whose units or memory are odd, and returns the usual ones. */
function markSizes(gpus: Gpu[]): { units: number; memoryBytes?: number } {
  const units = gpus.map(({ device }) => device.units);
  markOddFigures({ check: 'device', name: 'units', kind: 'capacity', gpus, values: units, spreads: [] });
  const memoryBytes = commonest(gpus.map(({ device }) => device.memoryBytes)).value;
  for (const { device, remarks } of gpus) {
    if (sameMemory(device.memoryBytes, memoryBytes)) continue;
    remarks.push({
      status: device.memoryBytes! < memoryBytes! ? 'fail' : 'warn',
      kind: 'capacity',
      check: 'device',
      message: `memory is ${formatSize(device.memoryBytes!)}; like GPUs have ${formatSize(memoryBytes!)}`,
    });
  }
  return { units: commonest(units).value, memoryBytes };
}

/** Marks the nodes on another version than their like, and returns every version. */
function markVersions(gpus: Gpu[], what: 'driver' | 'runtime'): string[] {
  const versions = new Map<NodeDigest, string>();
  for (const { node, device } of gpus) {
    const version = device[`${what}Version`];
    if (version !== undefined) versions.set(node, version);
  }
  markOdd('nodes', versions, (version) => ({
    status: 'warn',
    kind: 'version',
    message: `${what} is ${version}`,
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
    message: `mode is ${mode}`,
  }));
  return recorded.find((gpu) => modes.get(gpu) === usual)?.device.modeNames;
}

/**
 * A GPU that skips what its like pass lacks something, and has not been shown to be healthy. One that was checked at
 * another level than they were, or by a release that had no levels, was only asked less.
 */
function markUnchecked(gpus: Gpu[]): void {
  const passes = new Map<string, { count: number; levels: Set<string | undefined> }>();
  for (const { statuses, node } of gpus) {
    for (const [check, status] of statuses) {
      if (!isHealthy(status)) continue;
      const passed = getOrCreate(passes, check, () => ({ count: 0, levels: new Set<string | undefined>() }));
      passed.count++;
      passed.levels.add(node.level);
    }
  }
  for (const [check, { count, levels }] of passes) {
    if (count < gpus.length / 2) continue;
    for (const { statuses, remarks, node } of gpus) {
      const status = statuses.get(check);
      if (status !== undefined && status !== 'skip') continue;
      const askedLess = !status && !node.only && !levels.has(node.level);
      const why = node.level ? ` at the level ${node.level}` : ' by a release with no levels';
      const message = `${status ? 'skipped' : 'not run'}${askedLess ? why : ''}; ${count} of ${gpus.length} like GPUs pass it`;
      remarks.push({ status: askedLess ? 'warn' : 'fail', kind: 'unchecked', check, message });
    }
  }
  for (const { statuses, remarks } of gpus) {
    if ([...statuses.values()].every((status) => status === 'skip')) {
      remarks.push({ status: 'skip', kind: 'unchecked', message: 'nothing was checked' });
    }
  }
}

/** Leaves a remark on each device and node that stands out from a group of like ones, and describes the group. */
export function markOddDevices({ gpus, columns }: Group, amongRealDevices: boolean): DeviceGroup {
  const sample = gpus[0]!.device;
  if (sample.emulated && amongRealDevices) {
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
  const drivers = markVersions(gpus, 'driver');
  markVersions(gpus, 'runtime');
  markUnchecked(gpus);
  const figures = [...columns.values()].flatMap((ofCheck) =>
    [...ofCheck.values()].flatMap((column) => markOddFigures(column) ?? []),
  );
  const healthy = gpus.filter(({ remarks }) => remarks.every(({ status }) => isHealthy(status))).length;
  return { device, nodes, devices: gpus.length, healthy, drivers, figures };
}
