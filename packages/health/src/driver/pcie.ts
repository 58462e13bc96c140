import { dirname, join } from 'node:path';
import { known, Unknown, type Fact } from './monitor.js';
import { readNumber, readText } from './sysfs.js';

/** Each generation's gigatransfers a second on a lane, and the share of them that its coding leaves for data. */
const GENERATIONS = [
  [2.5, 8 / 10],
  [5, 8 / 10],
  [8, 128 / 130],
  [16, 128 / 130],
  [32, 128 / 130],
  [64, 242 / 256],
] as const;

export function pcieBytesPerSecond(generation: number, lanes: number): Fact<number> {
  const row = GENERATIONS[generation - 1];
  return row ? (row[0] * 1e9 * row[1] * lanes) / 8 : new Unknown('its PCIe generation is not known');
}

/** The newest generation of a device or a port, from text such as `32.0 GT/s PCIe`. It is 0 where that is not known. */
export function newestGeneration(folder: string): number {
  const rate = parseFloat(known(readText(join(folder, 'max_link_speed'))) ?? '');
  return GENERATIONS.findIndex(([gigatransfers]) => gigatransfers === rate) + 1;
}

/** The lanes that the port above a device has. The kernel says 0 or 255 where it does not know. */
export function slotWidth(folder: string): number | undefined {
  const width = known(readNumber(join(dirname(folder), 'max_link_width')));
  return width && width <= 32 ? width : undefined;
}
