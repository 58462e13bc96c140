import { openDevice, safeKernelMs } from '@gpu/hip-native';
import { afterAll, afterEach, expect, it, vi } from 'vitest';
import { PassKernels } from '../src/worker/kernels.js';
import { valuesAfter, writeDue } from '../src/worker/values.js';
import { sequentialWalk, walkOf } from '../src/worker/walk.js';
import { Share } from '../src/worker/share.js';
import { resolveWorkload } from '../src/workload.js';

vi.mock('@gpu/hip-native', async (original) => {
  const binding = await original();
  return { ...binding, safeKernelMs: vi.fn(binding.safeKernelMs) };
});

const device = await openDevice();
afterAll(() => device.dispose());
afterEach(() => vi.restoreAllMocks());
// The source lies one folder deeper than the build, from which the kernels' file is found.
const kernelsOf = device.kernels.bind(device);
device.kernels = (_, ...rest) => kernelsOf(new URL('../kernels/passes.hip', import.meta.url), ...rest);
const kernels = await PassKernels.load(device, {});

const bytes = 37 * 4096;
const head = await device.alloc(bytes);
const span = (walk, rest = {}) => ({
  head,
  tail: null,
  byteOffset: 0,
  walk,
  start: 0,
  length: walk.length,
  ...rest,
});

async function visits(walk, rest?) {
  head.fill(0);
  kernels.addConstant(span(walk, rest));
  return Array.from(await head.readAs(Float32Array), (value) => value / 10);
}

const runsOf = (counts: number[]) =>
  counts.flatMap((count, at) => (count && at % 128 === 0 ? [at / 128] : []));

it.each([
  ['sequential', 512],
  ['strided', 512],
  ['strided', 7 * 512],
  ['strided', 2 ** 30],
  ['random', 512],
] as const)('visits every word once in a %s walk (stride %d)', async (access, stride) => {
  expect(new Set(await visits(walkOf(access, bytes, stride)))).toEqual(new Set([1]));
});

it('strides by the stride, and scatters at random', async () => {
  expect(runsOf(await visits(walkOf('strided', bytes, 7 * 512), { length: 4 * 512 }))).toEqual([
    0, 7, 14, 21,
  ]);
  const runs = runsOf(await visits(walkOf('random', bytes, 512), { length: 64 * 512 }));
  expect(new Set(runs.map((run) => Math.floor((4 * run) / (bytes / 512))))).toEqual(new Set([0, 1, 2, 3]));
});

it.each([0, 2 ** 32 - 4096, 2 ** 36 - 4096])(
  'agrees with the host on the values from byte %d on',
  async (byteOffset) => {
    const whole = span(sequentialWalk(bytes), { byteOffset });
    kernels.fillUnique(whole, 5);
    for (const pass of [0, 1, 2]) kernels.advanceUnique(whole, pass);
    const due = valuesAfter('unique', 5, 3);
    const words = await head.readAs(Int32Array);
    expect(
      Buffer.from(words.buffer).equals(
        Buffer.from(writeDue(new Int32Array(bytes / 4), byteOffset, due).buffer),
      ),
    ).toBe(true);

    await head.slice(8200).write(Int32Array.of(~words[2050], words[2051], ~words[2052]));
    kernels.verify(whole, due);
    expect(await kernels.takeCounts({})).toEqual({
      examinedWords: bytes / 4,
      badWords: 2,
      firstBadOffset: byteOffset + 8200,
    });
  },
);

it('gives a page other values at another place, in another worker and after another pass', () => {
  const page = (offset, seed, passes) =>
    writeDue(new Int32Array(1024), offset, valuesAfter('unique', seed, passes));
  const own = page(0, 1, 2);
  for (const other of [
    page(4096, 1, 2),
    page(2 ** 32, 1, 2),
    page(2 ** 36, 1, 2),
    page(0, 2, 2),
    page(0, 1, 1),
  ]) {
    expect(own.filter((word, at) => word === other[at])).toHaveLength(0);
  }
});

async function filledWorker() {
  const worker = await Share.start(device, resolveWorkload({ strategy: 'zero-copy' }), () => {});
  await worker.allocate({ residentBytes: 8192, overflowBytes: 8192, chunkBytes: 0 });
  await worker.fill('unique', 9);
  return worker;
}

it('does not trust a verification that skips words, or that sees nothing wrong', async () => {
  const worker = await filledWorker();
  expect(await worker.verify()).toEqual({ hostWords: 4096 });
  vi.spyOn(PassKernels.prototype, 'verify').mockImplementationOnce(() => {});
  await expect(worker.verify()).rejects.toThrow('The device verified 0 words of 4096.');
  const blind = { examinedWords: 4096, badWords: 0, firstBadOffset: Infinity };
  vi.spyOn(PassKernels.prototype, 'takeCounts').mockResolvedValueOnce(blind);
  await expect(worker.verify()).rejects.toThrow(/missed a word that was spoilt/);
});

it('catches on the host a wrong address that the kernels all share', async () => {
  for (const name of ['fillUnique', 'verify'] as const) {
    const real = PassKernels.prototype[name];
    vi.spyOn(PassKernels.prototype, name).mockImplementation(function (where, values) {
      real.call(this, { ...where, byteOffset: 4096 }, values);
    });
  }
  const { damage } = await (await filledWorker()).verify();
  expect(damage).toMatchObject({ foundBy: 'host', badWords: 4096, firstBadOffset: 0 });
});

it("cuts launches short under a display's watchdog, and still visits every word", async () => {
  const bytes = 3 * 4096;
  const lengths = async (safeMs: number) => {
    vi.mocked(safeKernelMs).mockReturnValue(safeMs);
    const share = await Share.start(
      device,
      resolveWorkload({ strategy: 'zero-copy', access: 'random' }),
      () => {},
    );
    await share.allocate({ residentBytes: 4096, overflowBytes: bytes - 4096, chunkBytes: 0 });
    await share.fill('unique', 9);
    const launches = vi.spyOn(PassKernels.prototype, 'advanceUnique').mockClear();
    await share.pass();
    expect(await share.verify()).toEqual({ hostWords: bytes / 4 });
    return launches.mock.calls.map(([{ length }]) => length);
  };
  // A random walk over 12 KiB takes 16 KiB of steps, and a 64th of a millisecond allows 4 KiB across the link.
  expect(await lengths(1 / 64)).toEqual([4096, 4096, 4096, 4096]);
  expect(await lengths(Infinity)).toEqual([16_384]);
});
