import { arch, hostname, platform, release } from 'node:os';
import { modeNames, type DeviceInfo } from '@gpu/hip-native';
import type { DeviceRecord, Provenance, Report } from '@gpu/report';
import { version } from '../package.json';
import type { Verdict } from './check.js';
import { conclusionOf } from './results.js';

// prettier-ignore
const RECORDED = [
  'index', 'backend', 'name', 'arch', 'units', 'emulated', 'memoryBytes', 'uuid', 'pciBusId',
  'driverVersion', 'runtimeVersion', 'target', 'waveSize', 'clockHz', 'dieCount',
  'limits', 'capabilities', 'runtimeAnswers', 'runtimeSettings',
] as const;

/** A device as reports and sweeps record it, with all that is needed to understand a result from a GPU that we lack. */
export function deviceRecord(info: DeviceInfo): DeviceRecord {
  const facts = RECORDED.flatMap((name) => (info[name] === undefined ? [] : [[name, info[name]]]));
  return { ...Object.fromEntries(facts), ...(info.modes && { modeNames: modeNames(info) }) } as DeviceRecord;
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

/** The report of verdicts on one device that were reached without `runChecks`, in a run that ends now. */
export function reportOf<Kind extends string>(
  kind: Kind,
  info: DeviceInfo,
  startedAt: Date,
  verdicts: [id: string, Verdict][],
): Report & { kind: Kind } {
  const results = verdicts.map(([id, verdict]) => ({ id, device: info.index, ...conclusionOf(verdict) }));
  return { schemaVersion: 1, kind, ...provenance(startedAt), devices: [deviceRecord(info)], results };
}
