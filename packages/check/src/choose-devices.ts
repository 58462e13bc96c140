import { GpuError } from '@gpu/core';
import { noSuchDevice, type DeviceInfo } from '@gpu/hip-native';

/** nvidia-smi writes the domain with eight digits, and lspci leaves out a domain of 0. */
function pciAddress(text: string): string | undefined {
  const parts = /^(?:([\da-f]{1,8}):)?([\da-f]{2}:[\da-f]{2}\.[0-7])$/.exec(text.toLowerCase());
  return parts ? `${parseInt(parts[1] ?? '0', 16)}:${parts[2]}` : undefined;
}

const uuidDigits = (text: string): string => text.toLowerCase().replace(/^(gpu|mig)-|-/g, '');

/** Several devices may answer to a name, since the MIG slices or the partitions of a GPU may share its address. */
function named(visible: readonly DeviceInfo[], name: number | string): DeviceInfo[] {
  if (typeof name === 'number') {
    if (!visible[name]) throw noSuchDevice(name, visible[0]!.backend, visible.length);
    return [visible[name]];
  }
  const address = pciAddress(name);
  const found = visible.filter(({ pciBusId, uuid }) =>
    address ? pciAddress(pciBusId) === address : uuidDigits(uuid) === uuidDigits(name),
  );
  if (found.length > 0) return found;
  throw new GpuError('no-device', `No visible device has the ${address ? 'PCI address' : 'UUID'} ${name}.`, {
    remedy: '`gpu devices --format json` lists them. Look for a GPU that fell off the bus (lspci, dmesg).',
  });
}

/** The devices with these indexes, UUIDs or PCI addresses, each once and in the runtime's order. */
export function chooseDevices(
  visible: readonly DeviceInfo[],
  names: readonly (number | string)[] | undefined,
): readonly DeviceInfo[] {
  if (!names) return visible;
  const chosen = new Set(names.flatMap((name) => named(visible, name)));
  return visible.filter((info) => chosen.has(info));
}
