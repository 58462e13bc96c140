import { release } from 'node:os';
import { join } from 'node:path';
import { readSystemFile } from '@gpu/core/files';
import type { Device, DeviceInfo } from '@gpu/hip-native';
import { GiB, MiB } from '../sizes.js';
import { availableHostMemory, type HostLimit } from './host-memory.js';
import { pinnedLimit } from './pinned-limit.js';

/** A machine as a worker finds it, with the device open and no working set allocated. */
export interface Survey {
  readonly info: DeviceInfo;
  readonly freeDeviceBytes: number;
  /** What one more process takes before it allocates anything. */
  readonly context: { readonly deviceBytes: number; readonly hostBytes: number };
  readonly host: HostLimit;
  /** The most that each process may pin, if there is a limit. */
  readonly pinned?: HostLimit;
  /** The device is reached through the driver of WSL2. */
  readonly wsl: boolean;
}

/** No context of ours is larger than this, and a check that starts a worker has two. */
const LARGEST_CONTEXT_BYTES = GiB;

/** Free device memory. AMD's runtime may leave managed pages out of its figure, but amdgpu's own has them. */
export function freeDeviceBytes(device: Device, root = '/'): number {
  const { vendor, memoryFromHost, pciBusId, memoryBytes } = device.info;
  const { freeBytes } = device.memoryInfo();
  if (vendor !== 'amd' || memoryFromHost) return freeBytes;
  const folder = join(root, 'sys/bus/pci/devices', pciBusId.toLowerCase());
  const read = (name: string): number =>
    Number.parseInt(readSystemFile(join(folder, `mem_info_vram_${name}`)));
  const total = read('total');
  // A partition has only a part of the memory that amdgpu counts for the card.
  const isWholeCard = Math.abs(total - memoryBytes) < memoryBytes / 16;
  return isWholeCard ? Math.min(freeBytes, total - (read('used') || 0)) : freeBytes;
}

/** How far the figure of free memory may be off for each process: a runtime takes a few MiB by itself as it runs. */
export function freeMemoryDriftBytes({ exactFreeMemory }: DeviceInfo): number {
  return exactFreeMemory ? 0 : 32 * MiB;
}

/** What may be taken of free device memory. Drivers round allocations up, and need some for page tables. */
export function spendableOnDevice(freeBytes: number): number {
  return Math.floor(freeBytes - Math.min(freeBytes / 16, Math.max(64 * MiB, freeBytes / 256)));
}

/** The device memory that is in use, if that is more than our own contexts explain. */
export function busyBytes({ info, freeDeviceBytes: freeBytes }: Survey): number | undefined {
  const usedBytes = info.memoryBytes - freeBytes;
  return usedBytes > 2 * LARGEST_CONTEXT_BYTES ? usedBytes : undefined;
}

/** A device that lives inside the process has no driver beneath it for WSL2 to replace. */
export function isBehindWsl({ privateToProcess }: DeviceInfo): boolean {
  return !privateToProcess && /microsoft/i.test(release());
}

export async function surveyMachine(device: Device): Promise<Survey> {
  const pinned = await pinnedLimit(device);
  const { freeBytes, totalBytes } = device.memoryInfo();
  // On an idle device, all the memory that is in use belongs to this context.
  const deviceBytes = Math.min(totalBytes - freeBytes, LARGEST_CONTEXT_BYTES);
  return {
    info: device.info,
    freeDeviceBytes: freeBytes,
    context: { deviceBytes, hostBytes: process.memoryUsage.rss() },
    host: availableHostMemory(),
    pinned,
    wsl: isBehindWsl(device.info),
  };
}
