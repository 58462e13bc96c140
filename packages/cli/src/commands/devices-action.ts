import { discoverDevices } from '@gpu/check';
import type { DeviceInfo } from '@gpu/hip-native';
import { formatSize, renderJson, renderTable, type Table } from '@gpu/report';
import { announceFallback } from '../device.js';
import { timeoutMsOf } from '../options.js';
import { emit, textOptions } from '../output.js';
import type { DevicesFlags } from './devices.js';

function tableOf(found: readonly DeviceInfo[]): Table {
  const titles = ['Device', 'Name', 'Back end', 'Architecture', 'Units', 'Memory', 'Driver', 'PCI'];
  return {
    columns: titles,
    rows: found.map((info) => [
      info.index,
      info.emulated ? `${info.name} (emulated)` : info.name,
      info.backend,
      info.target,
      info.units,
      { value: info.memoryBytes, text: formatSize(info.memoryBytes) },
      info.driverVersion,
      info.pciBusId,
    ]),
  };
}

export async function devices(flags: DevicesFlags): Promise<void> {
  const { backend, fallback, format } = flags;
  const found = await discoverDevices({ backend, fallback, timeoutMs: timeoutMsOf(flags) });
  announceFallback(flags, found[0]!);
  const text =
    format === 'json'
      ? renderJson({ schemaVersion: 1, devices: found })
      : renderTable(tableOf(found), format, textOptions(flags));
  await emit(text, flags);
}
