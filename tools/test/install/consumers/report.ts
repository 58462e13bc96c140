import assert from 'node:assert/strict';
import { InputError, renderReport, type Report } from '@gpu/report';
import { readDocument, writeAtomic } from '@gpu/report/files';

async function main(): Promise<void> {
  const report: Report = {
    schemaVersion: 1,
    host: { name: 'gpu01' },
    devices: [{ index: 0, backend: 'hip', name: 'MI300X', arch: 'gfx942', units: 304, emulated: false }],
    results: [{ id: 'site.idle', device: 0, status: 'pass', summary: 'idle', measurements: {} }],
  };
  await writeAtomic('report.json', renderReport(report, 'json'));
  assert.match(JSON.stringify(await readDocument('report.json')), /site\.idle/);
  await assert.rejects(readDocument('missing.json'), InputError);
  // @ts-expect-error There is no such format.
  assert.throws(() => renderReport(report, 'pdf'), InputError);
}

void main().then(() => console.log('done'));
