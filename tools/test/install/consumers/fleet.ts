import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { fleetExitStatus, mergeFolder } from '@gpu/fleet';

async function main(): Promise<void> {
  mkdirSync('results', { recursive: true });
  for (const [name, status] of Object.entries({ gpu01: 'pass', gpu02: 'fail', gpu03: 'pass' })) {
    const devices = [
      { index: 0, backend: 'hip', name: 'MI300X', arch: 'gfx942', units: 304, emulated: false },
    ];
    const results = [{ id: 'site.idle', device: 0, status, summary: status, measurements: {} }];
    writeFileSync(
      `results/${name}.json`,
      JSON.stringify({ schemaVersion: 1, host: { name }, devices, results }),
    );
  }
  const fleet = await mergeFolder('results');
  assert.deepEqual(
    fleet.findings.map(({ node }) => node),
    ['gpu02'],
  );
  assert.equal(fleetExitStatus(fleet), 1);
}

void main().then(() => console.log('done'));
