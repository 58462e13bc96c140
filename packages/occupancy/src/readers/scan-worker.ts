/** A worker thread that reads batches of images, and answers each in turn. */
import { on } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { type Batch, readBatch } from './files/batch.js';

// Where there is a `fetch`, the zstd decoder loads its inlined WebAssembly through it, and each thread would
// spend 50 ms starting an HTTP client.
Reflect.deleteProperty(globalThis, 'fetch');

async function serve(port: NonNullable<typeof parentPort>): Promise<void> {
  for await (const [batch] of on(port, 'message')) port.postMessage(await readBatch(batch as Batch));
}

if (parentPort) void serve(parentPort);
