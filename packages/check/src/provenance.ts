import { arch, hostname, platform, release } from 'node:os';
import type { DeviceInfo } from '@gpu/hip-native';
import type { DeviceRecord, Provenance } from '@gpu/report';
import { version } from '../package.json';

/** A device as reports and sweeps record it. */
export function deviceRecord(info: DeviceInfo): DeviceRecord {
  const {
    index,
    backend,
    name,
    arch,
    units,
    emulated,
    memoryBytes,
    uuid,
    pciBusId,
    driverVersion,
    runtimeVersion,
  } = info;
  return {
    index,
    backend,
    name,
    arch,
    units,
    emulated,
    memoryBytes,
    uuid,
    pciBusId,
    driverVersion,
    runtimeVersion,
  };
}

/** Where, when and by what a run was made, for one that began at `startedAt` and ends now. */
export function provenance(startedAt: Date): Provenance {
  return {
    tool: { name: 'gpu', version },
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    host: { name: hostname(), platform: `${platform()}-${arch()}`, kernel: release() },
  };
}
