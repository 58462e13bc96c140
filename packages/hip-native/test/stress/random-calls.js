// Makes a seeded random sequence of calls, right and wrong, and prints how often each ending came up.
// Usage: node --expose-gc random-calls.js SEED STEPS dispose|collect|exit|terminate
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { GpuError, openDevice, waitUntil } from '@gpu/hip-native';
import fc from 'fast-check';

const [seed, steps, ending] = [Number(process.argv[2]), Number(process.argv[3]), process.argv[4]];
const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 4096 });
let drawn = 0;
const below = (bound) => numbers[drawn++ % numbers.length] % bound;
const junk = [undefined, null, NaN, -1, 2 ** 53, '4', {}, [], 1n, Symbol('junk'), new Uint8Array(3)];
const held = { device: [], stream: [], event: [], memory: [], module: [], kernel: [], view: [], pool: [] };
const pick = (list) => list[below(list.length)];
/** One of the latest few, since older ones are mostly disposed. */
const some = (kind) => pick(held[kind].slice(-3));
const mostly = (value) => (below(16) === 0 ? pick(junk) : value);
const onStream = () => ({ stream: below(2) ? mostly(some('stream')) : undefined });
const keep = async (kind, made) => void held[kind].push(await made);
const kinds = ['device', 'pinned', 'mapped', 'managed'];

const actions = [
  () => keep('device', openDevice({ index: below(8) === 0 ? 1 : 0 })),
  () => keep('stream', some('device').createStream({ priority: mostly(0), dedicatedQueue: below(2) === 0 })),
  () => keep('event', some('stream').record({ timed: below(2) === 0 })),
  () => keep('memory', some('device').alloc(mostly(16 << below(12)), { kind: mostly(pick(kinds)) })),
  () => keep('memory', some('device').upload(mostly(new Float32Array(64)), onStream())),
  () => keep('memory', some('memory').slice(mostly(4 * below(3)))),
  () => keep('module', some('device').loadKernels(new URL('../kernels.hip', import.meta.url))),
  () => keep('kernel', some('module').kernel(mostly('scale'), mostly(['ptr', 'f32', 'i32']))),
  () => keep('view', some('memory').view(mostly(Uint8Array))),
  () => held.view.filter((view) => view.length > 0).forEach((view) => view.fill(1)),
  () => {
    // A kernel's own indexing is not the binding's to check, so this one stays inside its memory.
    const memory = some('memory');
    const config = { grid: mostly(2), block: mostly(32), cooperative: below(4) === 0, ...onStream() };
    some('kernel').launch(config, memory, mostly(2), memory.byteLength >> 2);
  },
  () => some('kernel').maxActiveClusters({ block: mostly(64), cluster: mostly(2) }),
  () => some('memory').copyFrom(mostly(some('memory')), onStream()),
  () => some('memory').fill(mostly(0), onStream()),
  () => some('memory').readAs(mostly(Uint32Array), onStream()),
  () => some('memory').write(mostly(new Uint8Array(8)), { ...onStream(), timeoutMs: mostly(below(3)) }),
  () => some('memory').prefetch(mostly('device'), onStream()),
  () => some('stream').waitFor(mostly(some('event'))),
  () => some('event').msSince(mostly(some('event'))),
  () => some(pick(['device', 'stream', 'event'])).synchronize({ signal: AbortSignal.timeout(below(20)) }),
  () => keep('pool', some('device').createPool(onStream())),
  () => keep('memory', some('pool').alloc(mostly(16 << below(8)))),
  () => keep('memory', some('pool').upload(mostly(new Float32Array(64)), onStream())),
  () => some('pool').trim(),
  () => some('memory').address,
  async () => {
    // Large enough to be copied by several threads.
    const array = new Uint8Array(4 * 2 ** 20 + below(2 ** 20));
    const memory = await some('device').upload(array, onStream());
    await memory.readInto(array, onStream()).finally(() => memory.dispose());
  },
  () => some('device').alloc(1024, { timeoutMs: 0 }),
  async () => (await some('stream').park({ reason: 'a test', units: 0, stop() {} }))[Symbol.dispose](),
  () => pick(held[pick(['device', 'stream', 'event', 'memory', 'memory', 'module', 'pool'])])?.dispose?.(),
  () => held[pick(Object.keys(held))].splice(0, 1),
  () => below(4) === 0 && globalThis.gc(),
];

async function run() {
  const counts = { ok: 0 };
  const pending = [];
  for (let step = 0; step < steps; step++) {
    // Each kind is made by an action of its own, and the others need one of each.
    const missing = ['device', 'stream', 'event', 'memory', 'module', 'kernel', 'view'].findIndex(
      (kind) => !held[kind].length,
    );
    const action =
      missing < 0 ? pick(actions) : actions[below(2) ? [0, 1, 2, 3, 6, 7, 8][missing] : below(4)];
    const done = (async () => action())().then(
      () => counts.ok++,
      (error) => {
        const oursMissing =
          error instanceof TypeError && /of undefined/.test(error.message) && !error.stack.includes('/dist/');
        if (!(error instanceof GpuError) && !oursMissing) throw error;
        counts[error.code] = (counts[error.code] ?? 0) + 1;
      },
    );
    // Some calls are left in flight while others dispose of what they use.
    if (below(3) === 0) pending.push(done);
    else await done;
  }
  return { counts, pending };
}

/** Collects until the device holds nothing but what a fresh one does. */
async function awaitEmpty(witness) {
  const empty = () => (globalThis.gc(), witness.memoryInfo().freeBytes === witness.info.memoryBytes);
  await waitUntil('the memory to come back', empty, { timeoutMs: 20_000 });
  for (let round = 0; round < 10; round++) await sleep(20).then(globalThis.gc);
  await witness.dispose();
}

if (ending === 'terminate' && isMainThread) {
  const witness = await openDevice();
  const work = async (offset) => {
    const worker = new Worker(new URL(import.meta.url), { argv: [seed + offset, steps, ending] });
    const [counts] = await once(worker, 'message');
    await sleep(below(30));
    await worker.terminate();
    return counts;
  };
  const [counts] = await Promise.all([work(1000), work(2000), work(3000)]);
  console.log(JSON.stringify(counts));
  await awaitEmpty(witness);
} else if (ending === 'terminate') {
  for (;;) parentPort.postMessage((await run()).counts);
} else {
  const { counts, pending } = await run();
  console.log(JSON.stringify(counts));
  if (ending === 'exit') {
    for (const device of held.device) device.alloc(2 ** 20, { kind: 'pinned' }).catch(() => {});
    process.exit(0);
  }
  await Promise.all(pending.splice(0));
  if (ending === 'dispose') for (const device of held.device) await device.dispose();
  for (const list of Object.values(held)) list.length = 0;
  await awaitEmpty(await openDevice());
}
