import type { DeviceRecord } from '../report.js';

export type Pair = [old: DeviceRecord | undefined, next: DeviceRecord | undefined];

/**
 * Finds each device of one run in another. When a GPU drops off the bus the later ones are renumbered, so an
 * index is the last resort; and AMD's UUIDs can repeat, so only one that is unique names a device.
 */
export function pairDevices(old: DeviceRecord[], next: DeviceRecord[]): Pair[] {
  if (old.length === 1 && next.length === 1) return [[old[0], next[0]]];
  const isUnique = (uuid: string): boolean =>
    [old, next].every((side) => side.filter((device) => device.uuid === uuid).length <= 1);
  const identities: ((device: DeviceRecord) => unknown)[] = [
    ({ uuid }) => (uuid && isUnique(uuid) ? uuid : undefined),
    ({ pciBusId }) => pciBusId,
    ({ index }) => index,
  ];
  const partners = new Map<DeviceRecord, DeviceRecord>();
  const unpaired = new Set(next);
  for (const identity of identities) {
    for (const device of old.filter((one) => !partners.has(one) && identity(one) !== undefined)) {
      const partner = [...unpaired].find((other) => identity(other) === identity(device));
      if (partner && unpaired.delete(partner)) partners.set(device, partner);
    }
  }
  return [
    ...old.map((device): Pair => [device, partners.get(device)]),
    ...[...unpaired].map((device): Pair => [undefined, device]),
  ];
}
