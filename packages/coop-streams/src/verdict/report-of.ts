import { deviceRecord, provenance, type Verdict } from '@gpu/check';
import type { Device } from '@gpu/hip-native';
import type { Result } from '@gpu/report';
import type { CoopReport } from '../report.js';

export function reportOf({ info }: Device, startedAt: Date, verdicts: [id: string, Verdict][]): CoopReport {
  const results = verdicts.map(([id, verdict]): Result => ({
    id,
    device: info.index,
    measurements: {},
    ...verdict,
  }));
  return { schemaVersion: 1, kind: 'coop', ...provenance(startedAt), devices: [deviceRecord(info)], results };
}
