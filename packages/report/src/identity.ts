import { formatCount, formatDuration, formatSize } from '@gpu/core';
import type { Fact, Section } from './outline.js';
import type { DeviceRecord, Provenance } from './report.js';

/** A kind of device for people: `NVIDIA H100 (cuda, sm_90, 132 units, 79.11 GiB)`. */
export function formatDevice(device: Omit<DeviceRecord, 'index'>): string {
  const traits = [
    device.backend,
    device.arch,
    formatCount(device.units, 'unit'),
    device.memoryBytes && formatSize(device.memoryBytes),
    ...(device.modeNames ?? []),
    device.emulated && 'emulated',
  ];
  return `${device.name} (${traits.filter(Boolean).join(', ')})`;
}

/** A device's modes in words, or undefined where they were not recorded. */
export function formatModes({ modeNames }: Pick<DeviceRecord, 'modeNames'>): string | undefined {
  return modeNames && (modeNames.join(', ') || 'default');
}

/** The facts that have a value. */
export function knownFacts(facts: [string, string | false | 0 | null | undefined][]): Fact[] {
  return facts.filter((fact): fact is Fact => Boolean(fact[1]));
}

export function deviceFacts(device: DeviceRecord): Fact[] {
  return knownFacts([
    ['driver', device.driverVersion],
    ['runtime', device.runtimeVersion],
    ['PCI', device.pciBusId],
    ['UUID', device.uuid],
  ]);
}

/** Every fact of a device, under the name that it has in JSON. We need them to act on a report from a GPU that we lack. */
export function deviceDetails(device: object): Fact[] {
  return Object.entries(device).flatMap(([name, value]: [string, unknown]): Fact[] =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).map(([inner, fact]) => [`${name}.${inner}`, String(fact)])
      : knownFacts([[name, value !== undefined && String(value as string)]]),
  );
}

/** Text about a device, with a mark if the device is emulated. */
export function markEmulated(text: string, emulated: boolean | undefined): string {
  return emulated ? `${text} (emulated)` : text;
}

export function provenanceFacts({ host, tool, startedAt, durationMs }: Provenance): Fact[] {
  const system = [host.platform, host.kernel].filter(Boolean).join(' ');
  return knownFacts([
    ['host', system ? `${host.name} (${system})` : host.name],
    ['started', startedAt && formatTime(startedAt)],
    ['took', durationMs !== undefined && formatDuration(durationMs)],
    ['tool', tool && `${tool.name} ${tool.version}`],
  ]);
}

/** The section that says where, when and on what a document was made. A page folds it away. */
export function aboutRun(provenance: Provenance, device?: DeviceRecord | null): Section {
  const facts = [...provenanceFacts(provenance), ...(device ? deviceFacts(device) : [])];
  return { title: 'About this run', appendix: true, facts };
}

/** Equal for devices that should behave alike. Units and memory are left out: a GPU that lacks some is the odd one. */
export function deviceKind({ backend, name, arch, emulated }: DeviceRecord): string {
  return JSON.stringify([backend, name, arch, emulated]);
}

/** An ISO 8601 time for people: `2026-01-02 03:04:05 UTC`. */
export function formatTime(iso: string): string {
  return iso.replace(/^(.{10})T(.{8})(?:\.\d+)?Z$/, '$1 $2 UTC');
}

/** Whether two memory sizes are within 2%, since what a driver keeps for itself varies. An unknown size is. */
export function sameMemory(a: number | undefined, b: number | undefined): boolean {
  return a === undefined || b === undefined || Math.abs(a - b) <= 0.02 * Math.max(a, b);
}
