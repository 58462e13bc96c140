import { expect, it } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';

/** Runs code with three emulated devices, of which the last two have no link, and gives what it returned. */
async function onThreeDevices(body: string): Promise<unknown> {
  const code = `
    import { openDevice } from '@gpu/hip-native';
    const [a, b, c] = await Promise.all([0, 1, 2].map((index) => openDevice({ index })));
    const refusal = (call) => { try { call(); } catch (error) { return error.code + ': ' + error.reason; } };
    console.log(JSON.stringify(await (async () => { ${body} })()));`;
  const { stdout, stderr } = await startNode(['--input-type=module', '-e', code], {
    cwd: new URL('..', import.meta.url).pathname,
    env: { GPU_SDK_EMULATOR_DEVICES: '3', GPU_SDK_EMULATOR_FAULT: 'no-link@1' },
  }).finished;
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

it('copies a slice to a peer, faster with access on, and also where there is no link', async () => {
  const [links, arrived, [off, on, offAgain]] = (await onThreeDevices(`
    const source = await b.upload(Uint8Array.from({ length: 65536 }, (_, at) => at));
    const arrived = [];
    for (const peer of [a, c]) {
      const target = await peer.upload(new Uint8Array(4));
      source.slice(5, 2).copyToPeer(target.slice(1));
      await b.synchronize();
      arrived.push([...(await target.read())]);
    }
    const [target, times] = [await a.alloc(65536), []];
    for (const change of ['disablePeerAccess', 'enablePeerAccess', 'disablePeerAccess']) {
      b[change](a);
      b[change](a);
      const start = b.stream.record({ timed: true });
      source.copyToPeer(target);
      const end = b.stream.record({ timed: true });
      await end.synchronize();
      times.push(end.msSince(start));
    }
    return [[b.linkTo(a).kind, b.linkTo(c).kind], arrived, times];`)) as [string[], number[][], number[]];
  expect(links).toEqual(['direct', 'none']);
  expect(arrived).toEqual(Array(2).fill([0, 5, 6, 0]));
  expect(on).toBeLessThan(Math.min(off!, offAgain!) / 2);
});

it('puts off freeing memory that a peer is still to copy into', async () => {
  expect(
    await onThreeDevices(`
      const module = await a.compile(\`#include <gpu/prelude.h>
        extern "C" __global__ void hold(unsigned* go) { while (!gpu::load_system(go)) gpu::sleep(1000); }\`);
      const go = await a.alloc(4, { kind: 'mapped' });
      go.view(Uint32Array)[0] = 0;
      const [source, target] = [await a.alloc(2 ** 20), await b.alloc(2 ** 20)];
      const before = b.memoryInfo().freeBytes;
      module.kernel('hold', ['ptr']).launch({ grid: 1, block: 1 }, go);
      source.copyToPeer(target);
      target.dispose();
      const meanwhile = b.memoryInfo().freeBytes;
      go.view(Uint32Array)[0] = 1;
      await a.synchronize();
      return [meanwhile - before, b.memoryInfo().freeBytes - before];`),
  ).toEqual([0, 2 ** 20]);
});

it('refuses what is no peer, no link, no device memory or too small', async () => {
  expect(
    await onThreeDevices(`
      const [own, other, pinned] = [await a.alloc(8), await b.alloc(8), await b.alloc(8, { kind: 'pinned' })];
      return [
        () => a.linkTo(a),
        () => a.enablePeerAccess(1),
        () => b.enablePeerAccess(c),
        () => own.copyToPeer(own),
        () => own.copyToPeer(pinned),
        () => own.copyToPeer(other.slice(4)),
        () => own.copyToPeer(other, { stream: b.stream }),
        () => (other.dispose(), own.copyToPeer(other)),
      ].map(refusal);`),
  ).toEqual(
    [
      /^invalid-argument: peer must be of another emulator device/,
      /^invalid-argument: peer must be a device/,
      /^unsupported: Device 1 has no peer access to device 2/,
      /^invalid-argument: target must be of another/,
      /^invalid-argument: the kind of memory .*pinned/,
      /^invalid-argument: the source's size/,
      /^invalid-argument: stream must be of device 0/,
      /^disposed/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

it("keeps a peer's copy into pooled memory behind that memory's last owner, and out of the pool after", async () => {
  const outcome = await onThreeDevices(`
    const rest = (await a.loadKernels('test/kernels.hip')).kernel('rest', ['u64']);
    const [pool, result, source] = [a.createPool(), await a.alloc(4), await b.upload(Uint32Array.of(9))];
    const first = await pool.upload(Uint32Array.of(3));
    rest.launch({ grid: 1, block: 1 }, a.info.clockHz / 5);
    result.copyFrom(first);
    first.dispose();
    const second = await pool.alloc(4);
    source.copyToPeer(second);
    await b.synchronize();
    const words = [...(await result.readAs(Uint32Array)), ...(await second.readAs(Uint32Array))];
    second.dispose();
    return [words, pool.idleBytes];`);
  expect(outcome).toEqual([[3, 9], 0]);
});
