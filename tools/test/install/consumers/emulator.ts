import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { compileKernels, libraryPath } from '@gpu/emulator';

async function main(): Promise<void> {
  assert.ok(existsSync(libraryPath()));
  await assert.rejects(compileKernels('', { name: 'empty.hip' }), /Install g\+\+/);
}

void main().then(() => console.log('done'));
