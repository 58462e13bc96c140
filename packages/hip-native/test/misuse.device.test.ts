/* oxlint-disable typescript/no-explicit-any -- these calls are wrong on purpose */
import { compile, GpuError, openDevice, prebuildKernels, waitUntil } from '@gpu/hip-native';
import { expect, it } from 'vitest';
import { failure, kernelFile, sharedDevice } from './shared-device.js';

const shared = await sharedDevice();
const { device, module, scale } = shared as any;
const data = await device.upload(new Float32Array(4));
const pinned = await device.alloc(16, { kind: 'pinned' });
const one = { grid: 1, block: 1 };

it.each<[string, () => unknown, RegExp]>([
  ['too few arguments', () => scale.launch(one, data, 1), /number of arguments of scale must be 3; got 2/],
  [
    'a number for a pointer',
    () => scale.launch(one, 4096, 1, 1),
    /argument 1 of scale must be a device's memory/,
  ],
  [
    'a host array for a pointer',
    () => scale.launch(one, new Float32Array(4), 1, 1),
    /got an instance of Float32Array/,
  ],
  ['pinned memory for a pointer', () => scale.launch(one, pinned, 1, 1), /device, mapped or managed/],
  [
    'a string for a float',
    () => scale.launch(one, data, '1', 1),
    /argument 2 of scale must be a number; got "1"/,
  ],
  [
    'a fraction for an integer',
    () => scale.launch(one, data, 1, 1.5),
    /argument 3 of scale must be an integer/,
  ],
  [
    'an integer that does not fit',
    () => scale.launch(one, data, 1, 2 ** 31),
    /to 2147483647; got 2147483648/,
  ],
  ['a negative u64', () => module.kernel('rest', ['u64']).launch(one, -1n), /fits u64; got -1n/],
  ['no configuration', () => scale.launch(), /config must be an object/],
  ['an empty grid', () => scale.launch({ grid: 0, block: 1 }, data, 1, 1), /grid must be an integer from 1/],
  ['four dimensions', () => scale.launch({ grid: 1, block: [1, 1, 1, 1] }, data, 1, 1), /block must be/],
  [
    'something else for a stream',
    () => scale.launch({ ...one, stream: data }, data, 1, 1),
    /stream must be a stream/,
  ],
  ['an unknown type', () => module.kernel('scale', ['pointer']), /signature\[0\] must be one of ptr/],
  ['a negative size', () => device.alloc(-1), /bytes must be an integer of at least 0; got -1/],
  ['an unknown kind of memory', () => device.alloc(4, { kind: 'shared' }), /kind must be one of device/],
  ['a plain array', () => device.upload([1, 2]), /data must be a typed array; got \[1,2\]/],
  ['a write past the end', () => data.write(new Float32Array(5)), /from 0 to 16; got 20/],
  ['a read past the end', () => data.slice(8).readInto(new Float32Array(3)), /from 0 to 8; got 12/],
  [
    'a write past the end, whatever byteLength was set to',
    () => Object.assign(data.slice(8), { byteLength: 99 }).write(new Float32Array(3)),
    /from 0 to 8; got 12/,
  ],
  ['a slice past the end', () => data.slice(8, 12), /byteLength must be an integer from 0 to 8/],
  ['a copy past the end', () => data.slice(4).copyFrom(pinned), /from 0 to 12; got 16/],
  ['a copy onto its own source', () => data.slice(4).copyFrom(data.slice(0, 8)), /overlap/],
  ['a view of device memory', () => data.view(Uint8Array), /kind of memory to view/],
  ['a view out of alignment', () => pinned.slice(1, 4).view(Float32Array), /a multiple of 4; got 1/],
  ['advice for device memory', () => data.advise('read-mostly'), /one of managed; got "device"/],
  [
    'a priority out of range',
    () => device.createStream({ priority: -99 }),
    /priority must be an integer from/,
  ],
  ['something else for an event', () => device.stream.waitFor({}), /event must be an event/],
  ['a timeout that is no number', () => device.synchronize({ timeoutMs: NaN }), /timeoutMs must be/],
  ['an async condition', () => waitUntil('it', (async () => false) as any), /result must be true or false/],
  ['a URL of no file', () => device.loadKernels(new URL('data:,')), /file must be a path/],
  [
    'a macro with no value',
    () => device.compile('int x;', { defines: { N: undefined } }),
    /defines.N must be/,
  ],
  ['an unknown back end', () => openDevice({ backend: 'metal' as any }), /one of hip, cuda, emulator/],
  ['an unknown target', () => compile('int x;', 'h100'), /target must be an architecture/],
])('refuses %s', async (_, action, message) => {
  const error = await failure(action);
  expect(error).toBeInstanceOf(GpuError);
  expect(error.code).toBe('invalid-argument');
  expect(error.message).toMatch(message);
});

it("refuses a signature that is not the kernel's, where the runtime can tell", async (context) => {
  const { vendor, emulated, runtimeVersion } = shared.device.info;
  const [major = 0, minor = 0] = runtimeVersion.split('.').map(Number);
  context.skip(!emulated && (vendor === 'amd' || major * 100 + minor < 1204));
  expect((await failure(() => module.kernel('scale', ['ptr', 'f64']))).message).toContain('[8, 4, 4] bytes');
});

it('names a kernel, a folder or a device that is not there', async () => {
  expect(await failure(() => prebuildKernels('absent'))).toMatchObject({ code: 'not-found' });
  expect(await failure(() => module.kernel('absent', []))).toMatchObject({ code: 'not-found' });
  expect(await failure(() => openDevice({ index: 999 }))).toMatchObject({ code: 'no-device' });
});

it('refuses bytes that are no module, or only the start of one', async () => {
  const image = await compile('extern "C" __global__ void k() {}', shared.device.info.target);
  for (const bytes of [
    new Uint8Array(0),
    Buffer.from('hello'),
    image.subarray(0, 30),
    image.subarray(0, image.length >> 1),
  ]) {
    expect((await failure(() => device.loadModule(bytes))).code).toBe('invalid-image');
  }
});

it('throws for any use after disposal, of a thing or of its device', async () => {
  const other = await openDevice();
  const memory = await other.alloc(16, { kind: 'mapped' });
  const slice = memory.slice(4);
  const kernel = (await other.loadKernels(kernelFile)).kernel('scale', ['ptr', 'f32', 'i32']);
  const stream = other.createStream();
  const event = stream.record();
  const allocating = failure(() => other.alloc(16));
  await other.dispose();
  await other.dispose();
  memory.dispose();
  for (const action of [
    () => memory.read(),
    () => slice.view(Uint8Array),
    () => scale.launch(one, slice, 1, 1),
    () => kernel.launch(one, null, 1, 0),
    () => kernel.attributes(),
    () => stream.synchronize(),
    () => device.stream.waitFor(event),
    () => other.alloc(4),
  ]) {
    expect((await failure(action)).code).toBe('disposed');
  }
  expect((await allocating).code).toBe('disposed');
  // The devices share the driver's context, and this one is none the worse.
  expect((await data.read()).length).toBe(4);
});
