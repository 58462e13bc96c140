/** The kernel's files about a PCI device. */
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '@gpu/core';
import { derive, Unknown, type Fact } from './monitor.js';

/** A partition has its number in the PCI function of its address, but only the GPU itself has files. */
export function pciFolder(sysfs: string, pciBusId: string): string {
  const own = join(sysfs, 'bus/pci/devices', pciBusId.toLowerCase());
  return attempt(() => realpathSync(own)) ?? attempt(() => realpathSync(own.replace(/\.\d$/, '.0'))) ?? own;
}

export function readText(path: string): Fact<string> {
  try {
    return readFileSync(path, 'utf8').trim();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return new Unknown(code === 'ENOENT' ? 'the driver has no such file here' : `its file gave ${code}`);
  }
}

export function readNumber(path: string): Fact<number> {
  return derive(readText(path), (text) =>
    /^(-?\d+|0x[\da-f]+)$/i.test(text) ? Number(text) : new Unknown('its file holds no number'),
  );
}

export function entriesOf(folder: string): Fact<string[]> {
  return attempt(() => readdirSync(folder)) ?? new Unknown('the driver has no such folder here');
}
