import { release } from 'node:os';
import type { Device, DeviceInfo } from '@gpu/hip-native';
import { GiB, MiB } from '../sizes.js';
import { availableHostMemory, systemFile, type HostLimit } from './host-memory.js';
import { pinnedLimit } from './pinned-limit.js';

/** A machine as a worker finds it, with the device open and no working set allocated. */
export interface Survey {
  readonly info: DeviceInfo;
  readonly freeDeviceBytes: number;
  /** What one more process takes before it allocates anything. */
  readonly context: { readonly deviceBytes: number; readonly hostBytes: number };
  readonly host: HostLimit;
  /** For each process. */
  readonly pinned?: HostLimit;
  readonly wsl: boolean;
}

/** Free device memory, counting managed pages: amdgpu's own count has those whatever the runtime reports. */
export function freeDeviceBytes(device: Device): number {
  const { vendor, emulated, pciBusId, memoryBytes, capabilities } = device.info;
  const { freeBytes } = device.memoryInfo();
  if (vendor !== 'amd' || emulated || capabilities.integrated) return freeBytes;
  const read = (name: string): number =>
    Number.parseInt(systemFile(`/sys/bus/pci/devices/${pciBusId.toLowerCase()}/mem_info_vram_${name}`));
  const total = read('total');
  // A partition of a card has only a part of that memory.
  const isWholeCard = Math.abs(total - memoryBytes) < memoryBytes / 16;
  return isWholeCard ? Math.min(freeBytes, total - (read('used') || 0)) : freeBytes;
}

/** What may be taken of free device memory. Drivers round allocations up, and need some for page tables. */
export function spendableOnDevice(freeBytes: number): number {
  return Math.floor(freeBytes - Math.min(freeBytes / 16, Math.max(64 * MiB, freeBytes / 256)));
}

export function isWsl(): boolean {
  return /microsoft/i.test(release());
}

export async function surveyMachine(device: Device): Promise<Survey> {
  const pinned = await pinnedLimit(device);
  const { freeBytes, totalBytes } = device.memoryInfo();
  return {
    info: device.info,
    freeDeviceBytes: freeBytes,
    // On an idle device all that is in use is this context. On a busy one, no context is larger than the cap.
    context: { deviceBytes: Math.min(totalBytes - freeBytes, GiB), hostBytes: process.memoryUsage.rss() },
    host: availableHostMemory(),
    pinned,
    wsl: isWsl(),
  };
}
