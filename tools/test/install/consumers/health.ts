import assert from 'node:assert/strict';
import { runChecks } from '@gpu/check';
import { checks } from '@gpu/health';

async function main(): Promise<void> {
  const { results } = await runChecks(checks.filter(({ id }) => id === 'health.units'));
  assert.deepEqual(
    results.map(({ status }) => status),
    ['pass'],
  );
}

void main().then(() => console.log('done'));
