import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { InputError, median, parseSize, SdkError } from '@gpu/core';
import { runCommand } from '@gpu/core/command';
import { readText, writeAtomic } from '@gpu/core/files';
import { decodeText, parseJson } from '@gpu/core/text';
import { WorkerProcess } from '@gpu/core/worker';

async function main(): Promise<void> {
  assert.equal(median([parseSize('1KiB'), 0]), 512);
  // Each subpath is a build of its own, and their errors are still of the main entry's classes.
  await assert.rejects(readText('missing.txt'), InputError);
  await writeAtomic('saved.txt', Buffer.from('\ufeffsaved', 'utf16le'));
  assert.equal(await readText('saved.txt'), 'saved');
  assert.equal(decodeText(new Uint8Array([0x6f, 0x6b])), 'ok');
  assert.throws(() => parseJson('{,}', { path: 'list.json', what: 'a list' }), SdkError);
  assert.equal((await runCommand(process.execPath, ['-p', '6 * 7'])).stdout, '42\n');
  await writeAtomic(
    'worker.mjs',
    `import { serve } from '@gpu/core/worker'; serve({ twice: (n) => 2 * n });`,
  );
  await using worker = new WorkerProcess<{ twice(n: number): number }>(pathToFileURL('worker.mjs'));
  assert.equal(await worker.call('twice', [21]), 42);
  // @ts-expect-error A size is a number or a text.
  assert.throws(() => parseSize(null), InputError);
}

void main().then(() => console.log('done'));
