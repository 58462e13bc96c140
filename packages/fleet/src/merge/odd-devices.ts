import { formatCount, formatSize } from '@gpu/core';
import { formatDevice, isHealthy, sameMemory } from '@gpu/report';
import { entryOf } from '../entry-of.js';
import type { DeviceGroup } from '../fleet.js';
import { commonest } from './commonest.js';
import { markOddFigures } from './odd-figures.js';
import type { Group, Member, NodeDigest } from './population.js';

function markDeviceCounts(members: Member[]): number {
  const counts = new Map<NodeDigest, number>();
  for (const { node } of members) counts.set(node, (counts.get(node) ?? 0) + 1);
  const usual = commonest([...counts.values()]);
  for (const [node, count] of counts) {
    if (count === usual.value) continue;
    const own = node.members.length > count ? ` of type ${members[0]!.device.name}` : '';
    node.remarks.push({
      status: count < usual.value ? 'fail' : 'warn',
      kind: 'device-count',
      message: `has ${formatCount(count, 'GPU')}${own}; ${usual.count} of ${counts.size} like nodes have ${usual.value}`,
    });
  }
  return counts.size;
}

/** Marks the devices whose units or memory are odd, and returns the usual ones. */
function markSizes(members: Member[]): { units: number; memoryBytes?: number } {
  const units = members.map(({ device }) => device.units);
  markOddFigures({ check: 'device', name: 'units', kind: 'capacity', members, values: units, spreads: [] });
  const memoryBytes = commonest(members.map(({ device }) => device.memoryBytes)).value;
  for (const { device, remarks } of members) {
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
function markVersions(members: Member[], what: 'driver' | 'runtime'): string[] {
  const versions = new Map<NodeDigest, string>();
  for (const { node, device } of members) {
    const version = device[`${what}Version`];
    if (version !== undefined) versions.set(node, version);
  }
  if (versions.size === 0) return [];
  const usual = commonest([...versions.values()]);
  for (const [node, version] of versions) {
    if (version === usual.value) continue;
    const message = `${what} is ${version}; ${usual.count} of ${versions.size} like nodes have ${usual.value}`;
    node.remarks.push({ status: 'warn', kind: 'version', message });
  }
  return [...new Set(versions.values())];
}

/** Marks the devices that are in another mode than their like, and returns the usual one. */
function markModes(members: Member[]): string[] | undefined {
  const recorded = members.filter(({ device }) => device.modeNames);
  if (recorded.length === 0) return undefined;
  const modes = recorded.map(({ device }) => device.modeNames!.join(', ') || 'default');
  const usual = commonest(modes);
  modes.forEach((mode, at) => {
    if (mode === usual.value) return;
    const message = `mode is ${mode}; ${usual.count} of ${modes.length} like GPUs have ${usual.value}`;
    recorded[at]!.remarks.push({ status: 'warn', kind: 'policy', check: 'device', message });
  });
  return recorded[modes.indexOf(usual.value)]!.device.modeNames;
}

/** A GPU that skips what its like pass lacks something, and has not been shown to be healthy. */
function markUnchecked(members: Member[]): void {
  const passes = new Map<string, { count: number }>();
  for (const { statuses } of members) {
    for (const [check, status] of statuses)
      if (isHealthy(status)) entryOf(passes, check, () => ({ count: 0 })).count++;
  }
  for (const [check, { count }] of passes) {
    if (count < members.length / 2) continue;
    for (const { statuses, remarks } of members) {
      const status = statuses.get(check);
      if (status !== undefined && status !== 'skip') continue;
      const message = `${status ? 'skipped' : 'not run'}; ${count} of ${members.length} like GPUs pass it`;
      remarks.push({ status: 'fail', kind: 'unchecked', check, message });
    }
  }
  for (const { statuses, remarks } of members) {
    if ([...statuses.values()].every((status) => status === 'skip')) {
      remarks.push({ status: 'skip', kind: 'unchecked', message: 'nothing was checked' });
    }
  }
}

/** Leaves a remark on each device and node that stands out from a group of like ones, and describes the group. */
export function markOddDevices({ members, columns }: Group, amongRealDevices: boolean): DeviceGroup {
  const sample = members[0]!.device;
  if (sample.emulated && amongRealDevices) {
    for (const { remarks } of members) {
      remarks.push({
        status: 'fail',
        kind: 'emulated',
        message: 'is emulated, so no real GPU was checked',
        advice: 'Run gpu check on the node without --backend emulator, --fallback or GPU_SDK_BACKEND.',
      });
    }
  }
  const nodes = markDeviceCounts(members);
  const device = formatDevice({ ...sample, ...markSizes(members), modeNames: markModes(members) });
  const drivers = markVersions(members, 'driver');
  markVersions(members, 'runtime');
  markUnchecked(members);
  const figures = [...columns.values()].flatMap((ofCheck) =>
    [...ofCheck.values()].flatMap((column) => markOddFigures(column) ?? []),
  );
  const healthy = members.filter(({ remarks }) => remarks.every(({ status }) => isHealthy(status))).length;
  return { device, nodes, devices: members.length, healthy, drivers, figures };
}
