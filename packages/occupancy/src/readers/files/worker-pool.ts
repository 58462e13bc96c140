import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Scan } from '../scan.js';
import { SMALL_IMAGE_BYTES } from '../limits.js';
import { type Batch, readBatch } from './batch.js';

/** The build puts this beside the file that holds this module. As CommonJS it is one file, which starts 20 ms sooner. */
const WORKER_SCRIPT = './scan-worker.cjs';
/** Starting a thread costs about as much as reading this many bytes. */
const BYTES_PER_WORKER = 96 * 2 ** 20;
/** Each worker holds up to 80 MiB, and more workers would gain little. */
const MAX_WORKERS = 8;
/** A worker has this many batches waiting, so that it does not idle while the main thread is busy. */
const BATCHES_IN_FLIGHT = 3;

/** Gives batches to one worker until `take` has no more. It also ends if the worker cannot start, or dies. */
async function runWorker(take: () => Batch | undefined, results: Map<Batch, Scan>): Promise<void> {
  const worker = new Worker(new URL(WORKER_SCRIPT, import.meta.url), { execArgv: [] });
  const sent: Batch[] = [];
  await new Promise<void>((resolve) => {
    const send = (): void => {
      for (let batch; sent.length < BATCHES_IN_FLIGHT && (batch = take());) {
        sent.push(batch);
        worker.postMessage(batch);
      }
      if (sent.length === 0) resolve();
    };
    worker.on('message', (scan: Scan) => {
      const batch = sent.shift();
      if (batch) results.set(batch, scan);
      send();
    });
    worker.on('error', () => resolve()).on('exit', () => resolve());
    send();
  });
  await worker.terminate();
}

/** This thread's share. It returns to the event loop after each batch, so that the workers are kept fed. */
async function runHere(take: () => Batch | undefined, results: Map<Batch, Scan>): Promise<void> {
  for (let batch; (batch = take());) {
    results.set(batch, await readBatch(batch));
    await new Promise((resolve) => setImmediate(resolve));
  }
}

/** Reads batches, on several threads where there is enough work. The scans are in the order of the batches. */
export async function readBatches(batches: Batch[]): Promise<Scan[]> {
  const results = new Map<Batch, Scan>();
  const bytes = batches.reduce((sum, batch) => sum + batch.bytes, 0);
  const cores = availableParallelism();
  const workers = Math.min(cores - 1, MAX_WORKERS, batches.length - 1, Math.floor(bytes / BYTES_PER_WORKER));
  if (workers > 0) {
    // Large images all go to one worker, so that no two are in memory at once.
    const large = batches.filter((batch) => batch.bytes > SMALL_IMAGE_BYTES);
    const small = batches
      .filter((batch) => batch.bytes <= SMALL_IMAGE_BYTES)
      .sort((a, b) => a.bytes - b.bytes);
    const threads = Array.from({ length: workers }, (_, index) =>
      runWorker(() => (index === 0 && large.pop()) || small.pop(), results),
    );
    // With the most workers, receiving their answers keeps this thread busy, so it reads nothing itself.
    if (workers < MAX_WORKERS) threads.push(runHere(() => small.pop(), results));
    await Promise.allSettled(threads);
  }
  // This thread reads whatever is left, including the share of a worker whose script a bundler did not copy.
  const left = batches.filter((batch) => !results.has(batch));
  await runHere(() => left.pop(), results);
  return batches.flatMap((batch) => results.get(batch) ?? []);
}
