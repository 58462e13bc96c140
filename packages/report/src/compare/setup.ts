import { deviceKind, formatDevice, formatModes, formatTime, sameMemory } from '../identity.js';
import type { DeviceRecord, Provenance } from '../report.js';
import { ABOUT_NODE, comparisonOf, type Change, type Comparison } from './comparison.js';

const PARTITIONED =
  'Unless it is meant to be partitioned, make it whole again with nvidia-smi -mig 0 or amd-smi.';

type Settings = Record<string, string | undefined>;

/** The settings that both sides state, and that differ. */
export function setupChanges(where: string, old: Settings, next: Settings): Change[] {
  return Object.entries(old).flatMap(([what, before]): Change[] => {
    const after = next[what];
    if (before === undefined || typeof after !== 'string' || before === after) return [];
    return [{ effect: 'change', kind: 'setup', where, what, old: before, new: after }];
  });
}

function deviceSetup(device: DeviceRecord): Settings {
  return { driver: device.driverVersion, runtime: device.runtimeVersion, mode: formatModes(device) };
}

/** Whether a device is a MIG slice, or a partition of an AMD GPU. Release 0.1.0 recorded no modes, only names. */
function isPartition({ name, modeNames = [] }: DeviceRecord): boolean {
  return /\bMIG\b/.test(name) || modeNames.some((mode) => /^MIG | partition$/.test(mode));
}

/** Whether a GPU is now a slice of one, or a smaller one of the same family in the same place. */
function shrank(old: DeviceRecord, next: DeviceRecord, sameHost: boolean): boolean {
  if (old.backend !== next.backend || old.arch !== next.arch) return false;
  if (isPartition(next) && !isPartition(old)) return true;
  const lessMemory = !sameMemory(old.memoryBytes, next.memoryBytes) && next.memoryBytes! < old.memoryBytes!;
  return sameHost && (next.units < old.units || lessMemory);
}

/** A GPU that came, went or is of another kind. One that is gone, smaller or now emulated is lost. */
function deviceChange(where: string, sameHost: boolean, old?: DeviceRecord, next?: DeviceRecord): Change {
  const smaller = old && next && shrank(old, next, sameHost);
  const lost = !next || smaller || (old?.emulated === false && next.emulated);
  const text = (device?: DeviceRecord): string => (device ? formatDevice(device) : 'absent');
  return {
    effect: lost ? 'regression' : 'change',
    kind: 'setup',
    where,
    what: 'device',
    old: text(old),
    new: text(next),
    detail: next ? undefined : (old?.pciBusId ?? old?.uuid),
    ...(smaller && isPartition(next) && { advice: PARTITIONED }),
  };
}

/** What a comparison has found so far. */
type Found = Pick<Comparison, 'sameKindOfDevice' | 'compared' | 'notes' | 'changes'>;

/** Adds how a device differs from the one that it is paired with, and says whether their figures should agree. */
export function compareDevices(
  found: Found,
  where: string,
  old?: DeviceRecord,
  next?: DeviceRecord,
  sameHost = false,
): boolean {
  const alike = !old || !next || deviceKind(old) === deviceKind(next);
  // A slice may keep its GPU's name, and the largest has as many units.
  if (!old || !next || !alike || (isPartition(next) && !isPartition(old) && old.modeNames)) {
    found.changes.push(deviceChange(where, sameHost, old, next));
  }
  if (old && next) found.changes.push(...setupChanges(where, deviceSetup(old), deviceSetup(next)));
  if (alike) return true;
  found.sameKindOfDevice = false;
  found.notes.push(
    `These are different kinds of device: ${formatDevice(old)} and ${formatDevice(next)}. Differences in their figures are not counted as regressions.`,
  );
  return false;
}

/** Completes a comparison with what the two sides say of themselves. */
export function withProvenance(old: Provenance, next: Provenance, found: Found): Comparison {
  const origin = ({ host, startedAt }: Provenance): string =>
    startedAt ? `${host.name}, ${formatTime(startedAt)}` : host.name;
  const setup = ({ host, tool }: Provenance): Settings => ({
    kernel: host.kernel,
    'tool version': tool?.version,
  });
  const changes = [...setupChanges(ABOUT_NODE, setup(old), setup(next)), ...found.changes];
  return comparisonOf({ old: origin(old), new: origin(next), ...found, changes });
}
