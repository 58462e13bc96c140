import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { runContended } from '@gpu/cotenant';

async function main(): Promise<void> {
  rmSync('ran.txt', { force: true });
  await runContended(['sh', '-c', 'echo ran >ran.txt'], { units: 1 });
  assert.equal(readFileSync('ran.txt', 'utf8'), 'ran\n');
}

void main().then(() => console.log('done'));
