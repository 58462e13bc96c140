import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { loadChecks, runChecks } from '@gpu/check';

const ownCheck = `
export const units = {
  id: 'site.units',
  title: 'the device has units',
  module: import.meta.url,
  measure: async ({ device }) => device.info.units,
  judge: (units) => ({ status: units > 0 ? 'pass' : 'fail', summary: 'counted' }),
};`;

async function main(): Promise<void> {
  writeFileSync('own-check.mjs', ownCheck);
  const { results } = await runChecks(await loadChecks('own-check.mjs'));
  assert.deepEqual(
    results.map(({ id, status }) => [id, status]),
    [['site.units', 'pass']],
  );
}

void main().then(() => console.log('done'));
