import { openDevice } from '@gpu/hip-native';
import { afterAll, expect, it } from 'vitest';

const device = await openDevice({ backend: 'emulator' });
afterAll(() => device.dispose());

async function run(source, config, count, name = 'k') {
  using module = await device.compile(source);
  using out = await device.upload(new Int32Array(count));
  const kernel = module.kernel(name, ['ptr']);
  kernel.launch(config, out);
  return { values: [...(await out.read())], attributes: kernel.attributes() };
}

const range = (count, value) => Array.from({ length: count }, (_, index) => value(index));

it('gives each block its own static and dynamic shared memory', async () => {
  const { values } = await run(
    `extern "C" __global__ void k(int* out) {
       __shared__ int fixed[4];
       extern __shared__ int dynamic[];
       fixed[threadIdx.x] = 100 * blockIdx.x;
       dynamic[threadIdx.x] = 10 * blockIdx.x + threadIdx.x;
       __syncthreads();
       out[4 * blockIdx.x + threadIdx.x] = fixed[3 - threadIdx.x] + dynamic[3 - threadIdx.x];
     }`,
    { grid: 3, block: 4, dynamicShared: 16 },
    12,
  );
  expect(values).toEqual([3, 2, 1, 0, 113, 112, 111, 110, 223, 222, 221, 220]);
});

it('counts the static shared memory that each kernel reaches, and no other', async () => {
  using module = await device.compile(`
    template <int N> static __device__ __noinline__ int through(int x) {
      __shared__ int tile[N];
      tile[threadIdx.x] = x;
      __syncthreads();
      return tile[0];
    }
    __shared__ int everyones[8];
    extern "C" __global__ void none(int* out) { *out = 1; }
    extern "C" __global__ void one(int* out) { *out = through<100>(*out); }
    extern "C" __global__ void all(int* out) { *out = through<100>(1) + through<50>(2) + everyones[*out]++; }`);
  const bytes = ['none', 'one', 'all'].map((name) => module.kernel(name, ['ptr']).attributes().staticShared);
  expect(bytes).toEqual([0, 400, 632]);
});

it('finds kernels in templates, namespaces and macros, with their bounds', async () => {
  const source = `
    #define KERNEL(name) extern "C" __global__ __launch_bounds__(64, 2) void name(int* __restrict__ name)
    KERNEL(made) { *made = 1; }
    namespace space { __global__ void inner(int* out = nullptr) { *out = 2; } }
    template <class T, int N = 1> __global__ void __launch_bounds__(32 * N) general(T* out) { *out = N; }
    template __global__ void general<int, 3>(int*);`;
  const found = [];
  for (const name of ['made', '_ZN5space5innerEPi', '_Z7generalIiLi3EEvPT_']) {
    const { values, attributes } = await run(source, { grid: 1, block: 1 }, 1, name);
    found.push([values[0], attributes.maxBlockSize]);
  }
  expect(found.flat()).toEqual([1, 64, 2, 1024, 3, 96]);
});

it('keeps the meaning of every kind of loop', async () => {
  const { values } = await run(
    `constexpr int triangle(int n) { int sum = 0; while (n) sum += n--; return sum; }
     static_assert(triangle(4) == 10, "for (;;) while (1);");
     extern "C" __global__ void k(int* out) {
       do ++out[0]; while (out[0] < 1'000);
       if (out[0] == 0) for (;;) out[1] = -1; else out[1] = 2;
       while (++out[2] < 300);
       const int parts[] = {1, 2, 3};
       #pragma unroll
       for (int part : parts) { if (part == 2) continue; out[3] += part; }
       again: if (++out[4] < 500) goto again; else out[5] = 6;
     }`,
    { grid: 1, block: 1 },
    6,
  );
  expect(values).toEqual([1000, 2, 300, 4, 500, 6]);
});

it('takes loops that are written with no space, or come from a macro', async () => {
  const { values } = await run(
    `#define EACH(i)for(int i=0;i<2;i++)
     extern "C" __global__ void k(int*x){for(int i=0;i<4;i++)x[i]=i;while(x[0]<7)x[0]++;EACH(j)x[2+j]*=10;}`,
    { grid: 1, block: 1 },
    4,
  );
  expect(values).toEqual([7, 1, 20, 30]);
});

it('takes macros of any name, and leaves assertions out under NDEBUG', async () => {
  using module = await device.compile(
    'extern "C" __global__ void k(int* out) { assert(*out == 1); *out = N + B + value; }',
    { defines: { N: 64, B: 2, value: 1, NDEBUG: 1 } },
  );
  using out = await device.upload(new Int32Array(1));
  module.kernel('k', ['ptr']).launch({ grid: 1, block: 1 }, out);
  expect([...(await out.read())]).toEqual([67]);
});

it('preempts a thread that spins on a volatile or a lock', async () => {
  const { values } = await run(
    `extern "C" __global__ void k(int* out) {
       while (*(volatile int*)out != 3 - blockIdx.x) {}
       while (atomicCAS(out + 1, 0, 1) != 0) {}
       out[2] = 10 * out[2] + blockIdx.x;
       atomicAdd(out, 1);
       __nanosleep(1000);
       atomicExch(out + 1, 0);
     }`,
    { grid: 4, block: 1 },
    3,
  );
  expect(values).toEqual([4, 0, 3210]);
});

it('shuffles and votes within waves, a partial one too', async () => {
  const { values } = await run(
    `extern "C" __global__ void k(int* out) {
       const int self = threadIdx.x;
       int sum = self;
       for (int step = 4; step; step /= 2) sum += __shfl_xor_sync(~0u, sum, step, 8);
       out[self] = sum;
       out[40 + self] = __shfl_down(self, 1) - __shfl_up(self, 1);
       out[80 + self] = __popc(__ballot_sync(~0u, self % 2));
       out[120 + self] = self % 2 ? __shfl_sync(0xaaaaaaaa, self, 1) : __shfl_sync(0x55555555, self, 2);
       out[160 + self] = __syncthreads_count(self < 35);
     }`,
    { grid: 1, block: 40 },
    200,
  );
  expect(values).toEqual([
    ...range(40, (self) => 28 + 64 * Math.floor(self / 8)),
    ...range(40, (self) => (self === 39 ? 0 - 38 : [0, 31, 32].includes(self) ? 1 : 2)),
    ...range(40, (self) => (self < 32 ? 16 : 4)),
    ...range(40, (self) => (self < 32 ? 0 : 32) + (self % 2 ? 1 : 2)),
    ...range(40, () => 35),
  ]);
});

it('sums over part of a wave, where a lane that takes no part gives 0', async () => {
  const { values } = await run(
    `extern "C" __global__ void k(int* out) {
       if (threadIdx.x >= 8) return;
       int sum = threadIdx.x;
       for (int step = 16; step; step /= 2) sum += __shfl_down_sync(0xff, sum, step);
       if (threadIdx.x == 0) *out = sum;
     }`,
    { grid: 1, block: 32 },
    1,
  );
  expect(values).toEqual([28]);
});

it('takes a block or a tile as a thread_group', async () => {
  const { values } = await run(
    `#include <cmath>
     #include <cooperative_groups.h>
     using namespace cooperative_groups;
     __device__ int neighbour(thread_group group) {
       __shared__ int posted[64];
       posted[threadIdx.x] = 100 * group.size() + threadIdx.x;
       group.sync();
       const int found = posted[threadIdx.x - group.thread_rank() + (group.thread_rank() + 1) % group.size()];
       group.sync();
       return found;
     }
     extern "C" __global__ void k(int* out) {
       const thread_block block = this_thread_block();
       out[threadIdx.x] = neighbour(block);
       out[64 + threadIdx.x] = threadIdx.x & 8 ? neighbour(tiled_partition(block, 8)) : 0;
       out[128 + threadIdx.x] = neighbour(tiled_partition<32>(block));
     }`,
    { grid: 1, block: 64 },
    192,
  );
  const next = (size) => (self) => 100 * size + self - (self % size) + ((self + 1) % size);
  expect(values).toEqual([
    ...range(64, next(64)),
    ...range(64, (self) => (self & 8 ? next(8)(self) : 0)),
    ...range(64, next(32)),
  ]);
});

it("prefers a program's own function to an intrinsic, and keeps the other overloads", async () => {
  const { values } = await run(
    `typedef long long clock_t;
     __device__ inline unsigned umin(unsigned, unsigned) { return 7; }
     __device__ int __umul24(unsigned, unsigned) { return 8; }
     __device__ float sinpi(float) { return 9; }
     extern "C" __global__ void k(int* out) {
       const int results[] = {int(umin(1, 2)), __umul24(1, 2), int(sinpi(0.5f)), int(sinpi(0.5)), int(__funnelshift_r(4, 0, 1))};
       for (int result : results) *out++ = result;
     }`,
    { grid: 1, block: 1 },
    5,
  );
  expect(values).toEqual([7, 8, 9, 1, 2]);
});

it('has maths, vectors and globals', async () => {
  using module = await device.compile(`
    __constant__ float4 factors;
    __device__ float result[3];
    extern "C" __global__ void k(char pad, double x) {
      result[0] = sqrtf(factors.x) + pow(x, 2) + pad;
      result[1] = max(factors.y, 1) * expf(factors.z);
      atomicAdd(result + 2, fminf(factors.w, 0.5f));
    }`);
  await module.global('factors').write(Float32Array.of(9, 4, 0, 7));
  module.kernel('k', ['i8', 'f64']).launch({ grid: 2, block: 3 }, 1, 1.5);
  expect([...(await module.global('result').readAs(Float32Array))]).toEqual([6.25, 4, 3]);
});
