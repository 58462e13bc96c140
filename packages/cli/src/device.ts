import { openDevice, type Device, type DeviceInfo } from '@gpu/hip-native';
import { timeoutMsOf, type BackendFlags, type DeviceFlags } from './options.js';
import { note } from './output.js';

/** The emulator is never a silent fallback. */
export function announceFallback(
  { backend, fallback }: BackendFlags,
  { emulated }: Pick<DeviceInfo, 'emulated'>,
): void {
  if (emulated && fallback && !backend && !process.env.GPU_SDK_BACKEND) {
    note(
      'No usable GPU was found, so this runs on the emulator. Its results say nothing about this machine.',
    );
  }
}

/** Opens the device that the flags name. */
export async function openChosenDevice(flags: DeviceFlags): Promise<Device> {
  const { backend, fallback, device: index } = flags;
  const device = await openDevice({ backend, fallback, index, timeoutMs: timeoutMsOf(flags) });
  announceFallback(flags, device.info);
  return device;
}
