import assert from 'node:assert/strict';
import { runOversub } from '@gpu/hmm-oversub';

async function main(): Promise<void> {
  const run = await runOversub({ strategy: 'staged' });
  assert.deepEqual(
    run.results.map(({ status }) => status),
    ['pass'],
  );
}

void main().then(() => console.log('done'));
