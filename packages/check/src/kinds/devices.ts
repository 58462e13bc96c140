import { formatSize } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import { renderTable, type DocumentKind, type Fact, type Table } from '@gpu/report';
import schema from '../../schema/devices.schema.json';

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
  return {
    columns: ['Device', 'Name', 'Back end', 'Architecture', 'Units', 'Memory', 'Driver', 'PCI', 'Modes'],
    rows: devices.map((info) => [
      info.index,
      info.emulated ? `${info.name} (emulated)` : info.name,
      info.backend,
      info.target,
      info.units,
      { value: info.memoryBytes, text: formatSize(info.memoryBytes) },
      info.driverVersion,
      info.pciBusId,
      info.modeNames ? info.modeNames.join(', ') || 'default' : 'not recorded',
    ]),
  };
}

/** Every fact of a device, under the name that it has in JSON. */
function allFacts(device: object): Fact[] {
  return Object.entries(device).flatMap(([name, value]: [string, unknown]): Fact[] =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).map(([inner, fact]) => [`${name}.${inner}`, String(fact)])
      : [[name, String(value)]],
  );
}

export const devicesKind: DocumentKind<DeviceList> = {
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
        facts: allFacts(info),
        appendix: true,
      })),
    ],
  }),
  // Scripts read these as a header and a line for each device.
  formats: {
    text: (list, options) => renderTable(table(list), 'text', options),
    markdown: (list) => renderTable(table(list), 'markdown'),
  },
  exitStatus: () => 0,
};
