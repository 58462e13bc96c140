import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';

const cwd = fileURLToPath(new URL('..', import.meta.url));
const prologue = `
  import { openDevice } from '@gpu/hip-native';
  const device = await openDevice();
  const module = await device.loadKernels('test/kernels.hip');`;
const script = (code: string, ...flags: string[]) =>
  startNode([...flags, '--input-type=module', '-e', code], { cwd }).finished;

it("runs the README's example", async () => {
  const { stdout } = await startNode(['--import', 'tsx', 'examples/scale.ts'], { cwd }).finished;
  expect(stdout).toBe('Float32Array(4) [ 2, 4, 6, 8 ]\n');
});

it('loads no native code on import', async () => {
  const { stdout } = await script(`
    await import('@gpu/hip-native');
    console.log(process.report.getReport().sharedObjects.filter((path) => /gpu|cuda|hip/.test(path)));`);
  expect(stdout).toBe('[]\n');
});

it('exits cleanly with work in flight', async () => {
  const result = await script(`${prologue}
    module.kernel('rest', ['u64']).launch({ grid: 1, block: 1 }, device.info.clockHz / 5);
    device.alloc(1 << 20, { kind: 'pinned' });
    process.exit(7);`);
  expect(result).toMatchObject({ status: 7, stderr: '' });
});

it('frees what is collected, and keeps a parent for as long as its child', async () => {
  const result = await script(
    `import { openDevice } from '@gpu/hip-native';
    const kernel = (await (await openDevice()).loadKernels('test/kernels.hip')).kernel('scale', ['ptr', 'f32', 'i32']);
    const slice = (await kernel.device.upload(Float32Array.of(1, 2))).slice(4);
    const before = kernel.device.memoryInfo().freeBytes;
    await (async () => void (await kernel.device.alloc(8 << 20)))();
    for (let i = 0; i < 5; i++) { await new Promise((resolve) => setTimeout(resolve, 10)); gc(); }
    kernel.launch({ grid: 1, block: 1 }, slice, 4, 1);
    console.log((await slice.readAs(Float32Array))[0], before - kernel.device.memoryInfo().freeBytes < 8 << 20);`,
    '--expose-gc',
  );
  expect(result).toMatchObject({ stdout: '8 true\n', stderr: '' });
});

it('does not stop a parked kernel by collecting its stream', async () => {
  const result = await script(
    `${prologue}
    const stop = () => console.log('stopped');
    const parking = await (async () => device.createStream().park({ reason: 'a test', units: 0, stop }))();
    for (let i = 0; i < 5; i++) { await new Promise((resolve) => setTimeout(resolve, 10)); gc(); }
    console.log('held');
    parking[Symbol.dispose]();`,
    '--expose-gc',
  );
  expect(result).toMatchObject({ stdout: 'held\nstopped\n', stderr: '' });
});

it('works in a worker thread, and frees its memory when that is terminated', async () => {
  const inner = `
    const { parentPort } = await import('node:worker_threads');
    const { openDevice } = await import(${JSON.stringify(new URL('../dist/index.js', import.meta.url).href)});
    const device = await openDevice();
    globalThis.kept = await device.upload(new Uint8Array(8 << 20).fill(5));
    parentPort.postMessage((await kept.read())[9]);
    setInterval(() => {}, 1000);`;
  const result = await script(`
    import { once } from 'node:events';
    import { Worker } from 'node:worker_threads';
    import { openDevice, waitUntil } from '@gpu/hip-native';
    const device = await openDevice();
    const worker = new Worker(new URL('data:text/javascript,' + encodeURIComponent(${JSON.stringify(inner)})), { execArgv: [] });
    console.log((await once(worker, 'message'))[0]);
    const during = device.memoryInfo().freeBytes;
    await worker.terminate();
    await waitUntil('the free', () => device.memoryInfo().freeBytes >= during + (8 << 20), { timeoutMs: 20000 });`);
  expect(result).toMatchObject({ status: 0, stdout: '5\n', stderr: '' });
});
