import { GpuError } from '@gpu/core';
import { readSystemFile } from '@gpu/core/files';
import type { Device } from '@gpu/hip-native';
import { KiB } from '../sizes.js';
import { field, type HostLimit } from './host-memory.js';

const PROBE_BYTES = 256 * KiB;

function lockedBytes(): number {
  const status = readSystemFile('/proc/self/status');
  return ((field(status, 'VmLck') ?? 0) + (field(status, 'VmPin') ?? 0)) * 1024;
}

/**
 * How much more this process may pin, if there is a limit. Most drivers pin without regard to `ulimit -l`, which
 * is commonly 8 MiB, so it counts only where a few pinned pages are seen to be charged to it.
 */
export async function pinnedLimit(device: Device): Promise<HostLimit | undefined> {
  const limit = field(readSystemFile('/proc/self/limits'), 'Max locked memory');
  if (limit === undefined) return undefined;
  const before = lockedBytes();
  const left = { bytes: Math.max(0, limit - before), source: 'ulimit -l' };
  try {
    using _probe = await device.alloc(PROBE_BYTES, { kind: 'pinned' });
    return lockedBytes() - before >= PROBE_BYTES ? left : undefined;
  } catch (error) {
    if (error instanceof GpuError && left.bytes < PROBE_BYTES) return left;
    throw error;
  }
}
