import type { DeviceInfo } from '@gpu/hip-native';
import {
  deviceDetails,
  formatModes,
  markEmulated,
  sizeCell,
  tableOf,
  type DocumentKind,
  type Table,
} from '@gpu/report';
import schema from '../../schema/devices.schema.json';
import { listKind } from './list.js';

/**
 * The GPUs that one process could see, as `gpu devices` lists them.
 * @schema devices
 */
export interface DeviceList {
  schemaVersion: 1;
  kind?: 'devices';
  devices: (DeviceInfo & { /** Its modes in words. */ modeNames?: string[] })[];
}

function table({ devices }: DeviceList): Table {
  return tableOf(devices, {
    Device: ({ index }) => index,
    Name: ({ name, emulated }) => markEmulated(name, emulated),
    'Back end': ({ backend }) => backend,
    Architecture: ({ target }) => target,
    Units: ({ units }) => units,
    Memory: ({ memoryBytes }) => sizeCell(memoryBytes),
    Driver: ({ driverVersion }) => driverVersion,
    PCI: ({ pciBusId }) => pciBusId,
    Modes: (info) => formatModes(info) ?? 'not recorded',
  });
}

export const devicesKind: DocumentKind<DeviceList> = listKind({
  name: 'devices',
  schema,
  recognises: (value) => Array.isArray(value.devices) && !('results' in value) && !('host' in value),
  table,
  outline: (list) => ({
    title: 'GPUs',
    sections: [
      { table: table(list) },
      ...list.devices.map((info) => ({
        title: `All about device ${info.index}`,
        facts: deviceDetails(info),
        appendix: true,
      })),
    ],
  }),
});
