import { formatDevice, formatModes, formatTime } from '../identity.js';
import type { DeviceRecord, Provenance } from '../report.js';
import { EFFECTS, type Change, type Comparison } from './comparison.js';

type Settings = Record<string, string | undefined>;

/** The settings that both sides state, and that differ. */
export function setupChanges(where: string, old: Settings, next: Settings): Change[] {
  return Object.entries(old).flatMap(([what, before]): Change[] => {
    const after = next[what];
    if (before === undefined || typeof after !== 'string' || before === after) return [];
    return [{ effect: 'change', kind: 'setup', where, what, old: before, new: after }];
  });
}

export function deviceSetup(device: DeviceRecord): Settings {
  return { driver: device.driverVersion, runtime: device.runtimeVersion, mode: formatModes(device) };
}

/** A GPU that came, went or is of another kind. One that is gone or now emulated is lost. */
export function deviceChange(where: string, old?: DeviceRecord, next?: DeviceRecord): Change {
  const lost = !next || (old?.emulated === false && next.emulated);
  const text = (device?: DeviceRecord): string => (device ? formatDevice(device) : 'absent');
  return {
    effect: lost ? 'regression' : 'change',
    kind: 'setup',
    where,
    what: 'device',
    old: text(old),
    new: text(next),
    detail: next ? undefined : (old?.pciBusId ?? old?.uuid),
  };
}

export function differentKindsNote(old: DeviceRecord, next: DeviceRecord): string {
  return `These are different kinds of device: ${formatDevice(old)} and ${formatDevice(next)}. Differences in their figures are not counted as regressions.`;
}

/** Completes a comparison with what the two sides say of themselves, and puts the worst changes first. */
export function comparisonOf(
  old: Provenance,
  next: Provenance,
  found: Pick<Comparison, 'sameKindOfDevice' | 'compared' | 'notes' | 'changes'>,
): Comparison {
  const origin = ({ host, startedAt }: Provenance): string =>
    startedAt ? `${host.name}, ${formatTime(startedAt)}` : host.name;
  const setup = ({ host, tool }: Provenance): Settings => ({
    kernel: host.kernel,
    'tool version': tool?.version,
  });
  return {
    schemaVersion: 1,
    kind: 'comparison',
    old: origin(old),
    new: origin(next),
    ...found,
    notes: [...new Set(found.notes)],
    changes: [...setupChanges('Node', setup(old), setup(next)), ...found.changes].sort(
      (a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect),
    ),
  };
}
