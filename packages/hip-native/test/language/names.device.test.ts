import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile, openDevice } from '@gpu/hip-native';
import { afterAll, expect, it, onTestFinished, vi } from 'vitest';
import { startNode } from '../../../../tools/testing/cli.js';
import { failure } from '../shared-device.js';
import { named } from './sources.js';

const device = await openDevice();
const folder = mkdtempSync(join(tmpdir(), 'gpu-names-'));
afterAll(() => device.dispose());
afterAll(() => rmSync(folder, { recursive: true }));
const module = await device.compile(named.source, named.options);
const out = await device.upload(new Int32Array(1));
const one = { grid: 1, block: 1 };

async function run(name, from = module) {
  from.kernel(name, ['ptr']).launch(one, out);
  return (await out.read())[0];
}

function warnings() {
  const spy = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.splice(0).map(([message]) => message);
}

it("runs the manual's example", async () => {
  const path = join(import.meta.dirname, '../../examples/templates.ts');
  const { stdout, stderr } = await startNode(['--import', 'tsx', path]).finished;
  expect({ stdout, stderr }).toEqual({ stdout: '5.25\n', stderr: '' });
});

it('lists its kernels, and no other function', () => {
  // Each compiler has its own name for an anonymous namespace.
  expect(module.kernels.filter(({ name }) => !name.includes('hidden'))).toEqual([
    { name: 'ops::fill(int*)', symbol: '_ZN3ops4fillEPi' },
    { name: 'ops::fill(unsigned int const*, int*)', symbol: '_ZN3ops4fillEPKjPi' },
    { name: 'ops::scale(int*, int)', symbol: '_ZN3ops5scaleEPii' },
    { name: 'plain', symbol: 'plain' },
    ...[128, 32, 7].map((lanes) => ({
      name: `reduce<int, (unsigned int)${lanes}>(int*)`,
      symbol: `_Z6reduceIiLj${lanes}EEvPT_`,
    })),
  ]);
  expect(module.kernels).toHaveLength(8);
});

it.each([
  ['ops::fill(int*)', 2],
  ['::ops::fill( int * )', 2],
  ['_ZN3ops4fillEPi', 2],
  ['hidden', 4],
  ['reduce<int, 128>', 128],
  ['reduce<int,128u>', 128],
  ['reduce<int32_t, 2 * LANES>', 32],
  ['reduce<int, 32>', 32],
  ['reduce<int, 7>', 7],
])('finds %s', async (name, value) => expect(await run(name)).toBe(value));

it('finds a kernel and a variable in a namespace, and an overload as C++ writes it', async () => {
  const scale = module.kernel('ops::scale', ['ptr', 'i32']);
  expect(scale).toMatchObject({ name: 'ops::scale', symbol: '_ZN3ops5scaleEPii' });
  scale.launch(one, out, 9);
  expect([...(await out.read())]).toEqual([9]);
  expect([...(await module.global('ops::table').readAs(Int32Array))]).toEqual([5, 6]);
  expect(module.kernel('ops::fill(const unsigned*, int*)', ['ptr', 'ptr']).symbol).toBe('_ZN3ops4fillEPKjPi');
});

it('finds kernels by their C++ names in bytes that came from elsewhere', async () => {
  const bytes = Uint8Array.from(await compile(named.source, device.info.target, named.options));
  using loaded = await device.loadModule(bytes);
  expect([await run('reduce<int, 128>', loaded), await run('hidden', loaded), loaded.log]).toEqual([
    128,
    4,
    '',
  ]);
});

it('names the candidates for a name that is ambiguous or missing', async () => {
  expect(() => module.kernel('ops::fill', ['ptr'])).toThrow(/2 kernels .*fill\(int\*\); ops::fill\(unsigned/);
  const missing = await failure(() => module.kernel('scale', ['ptr', 'i32']));
  expect(missing).toMatchObject({
    code: 'not-found',
    remedy: expect.stringContaining('It has ops::scale(int*, int).'),
  });
  expect(() => module.kernel('reduce<float, 128>', ['ptr'])).toThrow(/reduce<int.*option templates/s);
});

it('tells apart instances that differ only in the type of a number', async () => {
  const source = 'template <auto Value> __global__ void k(int* out) { *out = sizeof(Value); }';
  using compiled = await device.compile(source, { templates: ['k<1>', 'k<1ll>'] });
  expect([await run('k<1>', compiled), await run('k<1ll>', compiled)]).toEqual([4, 8]);
  expect(() => compiled.kernel('k< 1 >', ['ptr'])).toThrow(/2 kernels/);
  const sizes = [];
  for (const { name } of compiled.kernels) sizes.push(await run(name, compiled));
  expect(sizes).toEqual([8, 4]);
});

it('fails to compile a template that is not there', async () => {
  const error = await failure(() => device.compile(named.source, { templates: ['reduse<int, 1>'] }));
  expect(error).toMatchObject({ code: 'compile-failed', log: expect.stringContaining('reduse') });
});

it("keeps a success's log and its templates in the cache, with the lines that the source has", async () => {
  const cache = join(folder, 'cache');
  vi.stubEnv('GPU_SDK_CACHE_DIR', cache);
  onTestFinished(() => void vi.unstubAllEnvs());
  const source = '\n#warning mind this\ntemplate <int Value> __global__ void k(int* out) { *out = Value; }';
  const build = () => device.compile(source, { name: 'mine.cu', defines: { N: 3 }, templates: ['k<N + 1>'] });
  const entries = () => readdirSync(cache).map((name) => statSync(join(cache, name)).ino);
  using first = await build();
  const written = entries();
  using second = await build();
  expect(entries()).toEqual(written);
  expect(first.log).toMatch(/mine\.cu[:(]2\b.*mind this/);
  expect([second.log, await run('k<N + 1>', second)]).toEqual([first.log, 4]);
});

it("finds a header beside the source's name, and sees it change", async () => {
  for (const value of [11, 12]) {
    writeFileSync(join(folder, 'beside.h'), `#define VALUE ${value}\n`);
    const source = '#include "beside.h"\n__global__ void k(int* out) { *out = VALUE; }';
    using compiled = await device.compile(source, { name: join(folder, 'k.cu') });
    expect(await run('k', compiled)).toBe(value);
  }
});

it('shows its macros to a header that a flag includes', async () => {
  writeFileSync(
    join(folder, 'first.h'),
    '#ifndef TILE\n#define TILE 1\n#endif\nconstexpr int tile = TILE;\n',
  );
  const options = { defines: { TILE: 13 }, flags: ['-include', join(folder, 'first.h')] };
  using compiled = await device.compile('__global__ void k(int* out) { *out = tile; }', options);
  expect(await run('k', compiled)).toBe(13);
});

it('warns once of a signature whose sizes agree and whose types do not', () => {
  const said = warnings();
  module.kernel('ops::scale', ['ptr', 'f32']);
  module.kernel('ops::scale', ['ptr', 'f32']);
  expect(said()).toEqual([expect.stringContaining('parameter 2 is int, which takes i32 and not f32')]);
  module.kernel('ops::scale', ['u64', 'bytes:4']);
  module.kernel('plain', ['f64']);
  expect(said()).toEqual([]);
});

it('does not warn of a signature that suits unusual parameters', async () => {
  using compiled = await device.compile(
    `enum class Mode { a };
     template <class First, class Second> struct Both { First a; Second b; };
     __global__ void odd(const float* __restrict__, Both<int, float>, Mode, float (*)[4], size_t, bool, char) {}
     template <class... Element> __global__ void pack(int, Element*...) {}
     template <int Count> struct Row { int cells[Count]; };
     template <int Log> __global__ void shifted(Row<(1 << Log)>*, Row<(8 >> Log)>*, Row<(Log < 4)>*, int) {}`,
    { templates: ['pack<int, float>', 'shifted<3>'] },
  );
  const said = warnings();
  compiled.kernel('odd', ['ptr', 'bytes:8', 'i32', 'ptr', 'u64', 'bool', 'i8']);
  compiled.kernel('shifted<3>', ['ptr', 'ptr', 'ptr', 'i32']);
  compiled.kernel('pack<int, float>', ['i32', 'ptr', 'ptr']);
  expect(said()).toEqual([]);
  compiled.kernel('odd', ['f64', 'bytes:8', 'i32', 'ptr', 'i64', 'bool', 'i8']);
  expect(said()).toEqual([
    expect.stringMatching(/parameter 1 is float const\*.*; parameter 5 is unsigned long/),
  ]);
});

it('warns once of each unknown option, and goes on', async () => {
  const said = warnings();
  for (const grid of [1, 2])
    module.kernel('ops::fill(int*)', ['ptr']).launch({ grid, block: 1, sharedMem: 64 }, out);
  expect(said()).toEqual([
    'A launch has no option "sharedMem", so it is ignored. Did you mean dynamicShared?',
  ]);
  expect([...(await out.read())]).toEqual([2]);
  using compiled = await device.compile(named.source, { ...named.options, define: {}, timeoutMs: 60_000 });
  compiled.kernel('plain', ['ptr']).configure({ cacheConfig: 1 });
  expect(said()).toEqual([
    expect.stringMatching(/"define".*Did you mean defines\?/),
    expect.stringMatching(/"cacheConfig".*Its options are maxDynamicShared/),
  ]);
});
