import { discoverDevices } from '@gpu/check';
import { devicesKind } from '@gpu/check/kinds';
import { modeNames } from '@gpu/hip-native';
import { announceFallback } from '../device.js';
import { timeoutMsOf } from '../options.js';
import { printDocument } from '../output.js';
import type { DevicesFlags } from './devices.js';

export async function devices(flags: DevicesFlags): Promise<void> {
  const { backend, fallback } = flags;
  const found = await discoverDevices({ backend, fallback, timeoutMs: timeoutMsOf(flags) });
  announceFallback(flags, found[0]!);
  const named = found.map((info) => ({ ...info, modeNames: modeNames(info) }));
  await printDocument(devicesKind, { schemaVersion: 1, kind: 'devices', devices: named }, flags);
}
