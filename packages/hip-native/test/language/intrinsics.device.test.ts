/** CUDA's own spellings, which the emulator must take and answer as NVIDIA's GPUs do. */
import { openDevice } from '@gpu/hip-native';
import { afterAll, describe, expect, it } from 'vitest';

const device = await openDevice();
afterAll(() => device.dispose());

/** Lane 5 of one wave gives each answer. `one` and `lane` are not known to the compiler. */
async function evaluate(expressions, head = '') {
  using module = await device.compile(`${head}
    extern "C" __global__ void k(double* out, float one) {
      const int lane = threadIdx.x;
      int whole; float a; double answer;
      ${expressions.map((text, at) => `answer = (${text}); if (lane == 5) out[${at}] = answer;`).join('\n')}
    }`);
  using out = await device.upload(new Float64Array(expressions.length));
  module.kernel('k', ['ptr', 'f32']).launch({ grid: 1, block: 32 }, out, 1);
  const answers = await out.read();
  return Object.fromEntries(expressions.map((text, at) => [text, answers[at]]));
}

const EXACT = {
  '__mul24(0x1000003, -5)': -15,
  '__mul24(0xffffff, 2)': -2,
  '__umul24(0xffffff, 2)': 0x1fffffe,
  '__mul64hi(-1ll << 62, 8)': -2,
  '__brevll(1ull << 62)': 2,
  '__hadd(2147483647, 2147483645)': 2147483646,
  '__rhadd(-3, 0)': -1,
  '__uhadd(~0u, 1u)': 2 ** 31,
  '__sad(-3, 4, 10)': 17,
  '__usad(3, ~0u, 0)': 2 ** 32 - 4,
  '__byte_perm(0x33221100, 0x77665544, 0x0572)': 0x00557722,
  '__funnelshift_l(0x80000000, 1, 33)': 3,
  '__funnelshift_lc(7, 1, 33)': 7,
  '__funnelshift_r(2, 1, 1)': 0x80000001,
  '__funnelshift_rc(2, 9, 40)': 9,
  '__fns(0xaaaaaaaa, 2, 2)': 5,
  '__fns(0xaaaaaaaa, 2, -2)': 2 ** 32 - 1,
  '__dp4a(0x01020304, int(0xff010101), 100)': 108,
  '__dp2a_hi(0x00020003u, 0x0a14ffffu, 1u)': 81,
  'umin(3, 4) + llmax(-3, -4) + llabs(-7)': 7,
  '__double2hiint(1.0 * one)': 0x3ff00000,
  '__hiloint2double(0x40000000, 1)': 2 + 2 ** -51,
  '__fadd_ru(one, 1e-20f)': 1 + 2 ** -23,
  '__fsub_rd(one, 1e-20f)': 1 - 2 ** -24,
  '__fmul_rz(3e38f, 2 * one)': 2 ** 128 - 2 ** 104,
  '__fdiv_ru(one, 3) - __fdiv_rd(one, 3)': 2 ** -25,
  '__fsqrt_ru(2 * one) - __fsqrt_rz(2 * one)': 2 ** -23,
  '__fmaf_rd(one, one, -1e-20f)': 1 - 2 ** -24,
  '__dadd_ru(one, 1e-200)': 1 + 2 ** -52,
  'one + 1e-20f': 1,
  '__double2float_rz(one - 1e-12)': 1 - 2 ** -24,
  '__int2float_ru(16777217 * int(one))': 16777218,
  '__ull2float_rd(~0ull * int(one))': 2 ** 64 - 2 ** 40,
  '__float2int_rn(2.5f * one)': 2,
  '__float2int_rd(-0.5f * one)': -1,
  '__float2int_rz(1e20f * one)': 2 ** 31 - 1,
  '__float2uint_ru(-7 * one)': 0,
  '__float2int_rn(sqrtf(-one))': 0,
  '__double2int_rn(sqrt(-1.0 * one))': -(2 ** 31),
  '__float2ll_rn(sqrtf(-one))': -(2 ** 63),
  'lrintf(3.5f * one) + llround(-2.5 * one)': 1,
  'ilogbf(1000 * one) + logb(0.25)': 7,
  'modff(2.75f * one, &a), a': 2,
  'remquof(7 * one, 2, &whole), whole': 4,
  'scalbnf(one, 5)': 32,
  'sizeof(fma(one, one, one)) + sizeof(ldexp(one, 1)) + sizeof(rsqrt(one))': 12,
  '__powf(-2 * one, 2)': NaN,
  'sinpif(1001 * one) + cospif(0.5f * one) + cospi(1001.0 * one)': -1,
  '__isnanf(nanf("")) != 0': 1,
  '__ldcg(&global_one) + __ldcs(&global_one)': 2,
  '__reduce_add_sync(~0u, lane)': 496,
  '__reduce_min_sync(~0u, 3 - lane)': -28,
  '__reduce_or_sync(~0u, 1u << lane / 4)': 255,
  '__match_any_sync(~0u, lane / 4)': 0xf0,
  '__match_all_sync(~0u, lane / 4, &whole) + whole': 0,
  '__match_all_sync(~0u, one, &whole)': 2 ** 32 - 1,
  '__uni_sync(~0u, lane < 0) + 2 * __uni_sync(~0u, lane < 5)': 1,
  '__shfl_xor_sync(~0u, lane, 4, 4) + 100 * __shfl_xor_sync(~0u, lane, 8, 4)': 501,
};

// From tables of the normal distribution and of the Bessel functions.
const CLOSE = {
  'erfinv(0.5 * one)': 0.4769362762044699,
  'erfinv(-0.001 * one)': -0.0008862271574665521,
  'erfcinv(1e-100 * one)': 15.065574702592645,
  'erfcx(30.0 * one)': 0.018795888861416751,
  'normcdf(-1.0 * one)': 0.15865525393145705,
  'normcdfinv(0.975 * one)': 1.959963984540054,
  'j0(1.0 * one)': 0.7651976865579666,
  'sinpi(one / 6.0)': 0.5,
  'rcbrt(27.0 * one)': 1 / 3,
  'norm3d(one, 2, 2) + rnorm4d(one, 1, 1, 1) + rhypot(3.0 * one, 4.0)': 3.7,
};

describe.skipIf(device.info.backend === 'hip')("CUDA's device functions", () => {
  it('give exact answers', async () => {
    expect(await evaluate(Object.keys(EXACT), '__device__ float global_one = 1;')).toEqual(EXACT);
  });

  it('give close answers', async () => {
    const close = Object.entries(CLOSE).map(([text, value]) => [text, expect.closeTo(value, 13)]);
    expect(await evaluate(Object.keys(CLOSE))).toEqual(Object.fromEntries(close));
  });

  it('include tiles of a block', async () => {
    const head = `#include <cooperative_groups.h>
      #include <cooperative_groups/reduce.h>
      namespace cg = cooperative_groups;
      __device__ cg::thread_block_tile<4> tile() { return cg::tiled_partition<4>(cg::this_thread_block()); }`;
    const expected = {
      'tile().thread_rank() + 10 * tile().meta_group_rank() + 100 * tile().meta_group_size()': 811,
      'tile().shfl(lane, 3) + 10 * tile().shfl_down(lane, 3)': 57,
      'tile().ballot(lane > 5)': 0b1100,
      'cg::reduce(tile(), lane, cg::plus<int>())': 22,
      'cg::reduce(tile(), lane, cg::greater<int>())': 7,
    };
    expect(await evaluate(Object.keys(expected), head)).toEqual(expected);
  });

  it('include shuffles and atomics of halves', async () => {
    const head = '#include <cuda_fp16.h>\n__device__ half2 sums;';
    const expected = {
      '__half2float(__shfl_down_sync(~0u, __int2half_rn(lane), 2))': 7,
      '__high2float(__shfl_xor_sync(~0u, __floats2half2_rn(0, lane), 1))': 4,
      'atomicAdd(&sums, __floats2half2_rn(1, lane)), __syncthreads(), __low2float(sums) * __high2float(sums)':
        32 * 496,
    };
    expect(await evaluate(Object.keys(expected), head)).toEqual(expected);
  });

  it('include the clock and the heap', async () => {
    using module = await device.compile(`extern "C" __global__ void k(int* v) {
      clock_t began = clock();
      int* kept = new int[2]{v[threadIdx.x], 5};
      v[threadIdx.x] = __mul24(kept[0], *(volatile int*)(kept + 1)) + (began < 0 && began > 0);
      delete[] kept;
    }`);
    using values = await device.upload(Int32Array.of(1, 2, 3, 4));
    module.kernel('k', ['ptr']).launch({ grid: 1, block: 4 }, values);
    expect([...(await values.read())]).toEqual([5, 10, 15, 20]);
  });
});
