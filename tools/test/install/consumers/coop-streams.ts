import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { readScenario } from '@gpu/coop-streams';

async function main(): Promise<void> {
  writeFileSync('scenario.yaml', 'launches:\n  - { name: request, blocks: 8, threads: 256 }\n');
  assert.equal((await readScenario('scenario.yaml')).launches[0]?.name, 'request');
}

void main().then(() => console.log('done'));
