import type { Findings } from '../findings.js';
import { SMALL_IMAGE_BYTES } from '../limits.js';
import { type Batch, readBatch } from './batch.js';
import { nodeModule } from './node-modules.js';

/** Relative to the built entry. A name, not a literal, so that bundlers for browsers do not follow it. */
const WORKER_SCRIPT = './readers/scan-worker.js';
/** Starting a thread costs about as much as reading this many bytes. */
const BYTES_PER_WORKER = 64 * 2 ** 20;
/** Each holds up to 80 MiB, and more would gain little. */
const MAX_WORKERS = 8;
/** With a second batch waiting, a worker does not idle while its answer is being received. */
const BATCHES_IN_FLIGHT = 2;

/** Gives batches to one worker until `take` has no more. It also ends if the worker cannot start, or dies. */
async function runWorker(take: () => Batch | undefined, results: Map<Batch, Findings>): Promise<void> {
  const { Worker } = await nodeModule('worker_threads');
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
    worker.on('message', (findings: Findings) => {
      const batch = sent.shift();
      if (batch) results.set(batch, findings);
      send();
    });
    worker.on('error', () => resolve()).on('exit', () => resolve());
    send();
  });
  await worker.terminate();
}

/** Reads batches, on worker threads where there is enough work. The findings are in the order of the batches. */
export async function readBatches(batches: Batch[]): Promise<Findings[]> {
  const results = new Map<Batch, Findings>();
  const bytes = batches.reduce((sum, batch) => sum + batch.bytes, 0);
  const cores = (await nodeModule('os')).availableParallelism();
  const workers = Math.min(cores, MAX_WORKERS, batches.length, Math.floor(bytes / BYTES_PER_WORKER));
  if (workers > 1) {
    // Large images all go to one worker, so that no two are in memory at once.
    const large = batches.filter((batch) => batch.bytes > SMALL_IMAGE_BYTES);
    const small = batches
      .filter((batch) => batch.bytes <= SMALL_IMAGE_BYTES)
      .sort((a, b) => a.bytes - b.bytes);
    await Promise.allSettled(
      Array.from({ length: workers }, (_, index) =>
        runWorker(() => (index === 0 && large.pop()) || small.pop(), results),
      ),
    );
  }
  // What no worker answered is read here. That is everything where a bundler left the worker's script behind.
  const findings: Findings[] = [];
  for (const batch of batches) findings.push(results.get(batch) ?? (await readBatch(batch)));
  return findings;
}
