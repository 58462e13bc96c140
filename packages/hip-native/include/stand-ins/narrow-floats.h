// The everyday functions of <cuda_fp16.h> and <cuda_bf16.h>, which name the two formats alike.
#pragma once

// Not the whole prelude: a program that includes only the vendor's header may have its own `uint64_t`.
#include <gpu/base.h>
#include <gpu/half.h>

namespace gpu::narrow {

// The product of two narrow floats is exact. What its sum loses goes into the last bit, as in `to_float`.
__device__ inline float fused(float lhs, float rhs, float addend) {
  const float nearest = fmaf(lhs, rhs, addend);
  const float product = lhs * rhs;
  const float lost =
      fabsf(product) > fabsf(addend) ? addend - (nearest - product) : product - (nearest - addend);
  if (!(fabsf(lost) > 0) || isinf(lost)) return nearest;
  return same_bits<float>((same_bits<u32>(nearest) - ((lost < 0) != (nearest < 0))) | 1);
}

}  // namespace gpu::narrow

#define GPU_NARROW_ARITHMETIC(one, two, verb, result)                                 \
  __device__ inline gpu::one __h##verb(gpu::one lhs, gpu::one rhs) { return result; } \
  __device__ inline gpu::two __h##verb##2(gpu::two lhs, gpu::two rhs) {               \
    return {__h##verb(lhs.x, rhs.x), __h##verb(lhs.y, rhs.y)};                        \
  }
#define GPU_PAIR_OPERATOR(two, sign)                                                                     \
  __device__ inline two operator sign(two lhs, two rhs) { return {lhs.x sign rhs.x, lhs.y sign rhs.y}; } \
  __device__ inline two& operator sign## = (two & lhs, two rhs) { return lhs = lhs sign rhs; }
#define GPU_NARROW_COMPARISON(one, verb, sign) \
  __device__ inline bool __h##verb(gpu::one lhs, gpu::one rhs) { return lhs sign rhs; }
#define GPU_NARROW_MATHS(one, verb) \
  __device__ inline gpu::one h##verb(gpu::one operand) { return verb##f(operand); }

#if defined(__GPU_EMULATOR__)
// Its own atomics and loads take any type.
#define GPU_NARROW_ACCESSES(one, two)
#else
// There is no atomic of 16 bits on every GPU, so this swaps the word around them.
#define GPU_NARROW_ACCESSES(one, two)                                              \
  __device__ inline gpu::one atomicAdd(gpu::one* at, gpu::one amount) {            \
    const unsigned first_bit = reinterpret_cast<size_t>(at) % 4 * 8;               \
    unsigned* around = reinterpret_cast<unsigned*>(at - first_bit / 16);           \
    for (unsigned seen = *around;;) {                                              \
      const gpu::one before = gpu::one::from_bits(seen >> first_bit);              \
      const unsigned changed = before.bits ^ (before + amount).bits;               \
      const unsigned found = atomicCAS(around, seen, seen ^ changed << first_bit); \
      if (found == seen) return before;                                            \
      seen = found;                                                                \
    }                                                                              \
  }                                                                                \
  __device__ inline gpu::two atomicAdd(gpu::two* at, gpu::two amount) {            \
    return {atomicAdd(&at->x, amount.x), atomicAdd(&at->y, amount.y)};             \
  }                                                                                \
  __device__ inline gpu::one __ldg(const gpu::one* at) { return *at; }             \
  __device__ inline gpu::two __ldg(const gpu::two* at) { return *at; }
#endif

#if defined(__CUDACC_RTC__)
#define GPU_NARROW_SHUFFLE(intrinsic)                                                                  \
  template <class Narrow>                                                                              \
  __device__ inline typename Narrow::narrow_float intrinsic(unsigned among, Narrow moved, int operand, \
                                                            int section = 32) {                        \
    return Narrow::from_bits(intrinsic(among, static_cast<unsigned>(moved.bits), operand, section));   \
  }                                                                                                    \
  template <class Pair>                                                                                \
  __device__ inline typename Pair::narrow_pair intrinsic(unsigned among, Pair moved, int operand,      \
                                                         int section = 32) {                           \
    using gpu::narrow::same_bits;                                                                      \
    return same_bits<Pair>(intrinsic(among, same_bits<unsigned>(moved), operand, section));            \
  }
GPU_NARROW_SHUFFLE(__shfl_sync)
GPU_NARROW_SHUFFLE(__shfl_up_sync)
GPU_NARROW_SHUFFLE(__shfl_down_sync)
GPU_NARROW_SHUFFLE(__shfl_xor_sync)
#endif

#define GPU_VENDOR_NAMES(one, two)                                                                           \
  namespace gpu {                                                                                            \
  struct alignas(4) two {                                                                                    \
    using narrow_pair = two;                                                                                 \
    one x, y;                                                                                                \
    two() = default;                                                                                         \
    __device__ two(one low, one high) : x(low), y(high) {}                                                   \
  };                                                                                                         \
  GPU_PAIR_OPERATOR(two, +)                                                                                  \
  GPU_PAIR_OPERATOR(two, -)                                                                                  \
  GPU_PAIR_OPERATOR(two, *)                                                                                  \
  GPU_PAIR_OPERATOR(two, /)                                                                                  \
  }                                                                                                          \
  __device__ inline gpu::one __float2##one(float wide) { return wide; }                                      \
  __device__ inline gpu::one __float2##one##_rn(float wide) { return wide; }                                 \
  __device__ inline gpu::one __double2##one(double wide) { return wide; }                                    \
  __device__ inline gpu::one __int2##one##_rn(int whole) { return whole; }                                   \
  __device__ inline float __##one##2float(gpu::one operand) { return operand; }                              \
  __device__ inline int __##one##2int_rn(gpu::one operand) { return __float2int_rn(operand); }               \
  __device__ inline int __##one##2int_rz(gpu::one operand) { return __float2int_rz(operand); }               \
  __device__ inline unsigned short __##one##_as_ushort(gpu::one operand) { return operand.bits; }            \
  __device__ inline short __##one##_as_short(gpu::one operand) { return operand.bits; }                      \
  __device__ inline gpu::one __ushort_as_##one(unsigned short bits) { return gpu::one::from_bits(bits); }    \
  __device__ inline gpu::one __short_as_##one(short bits) { return gpu::one::from_bits(bits); }              \
  __device__ inline gpu::two make_##two(gpu::one low, gpu::one high) { return {low, high}; }                 \
  __device__ inline gpu::two __halves2##two(gpu::one low, gpu::one high) { return {low, high}; }             \
  __device__ inline gpu::two __##one##2##two(gpu::one both) { return {both, both}; }                         \
  __device__ inline gpu::two __float2##two##_rn(float both) { return {both, both}; }                         \
  __device__ inline gpu::two __floats2##two##_rn(float low, float high) { return {low, high}; }              \
  __device__ inline gpu::two __float22##two##_rn(float2 both) { return {both.x, both.y}; }                   \
  __device__ inline float2 __##two##2float2(gpu::two both) { return make_float2(both.x, both.y); }           \
  __device__ inline gpu::one __low2##one(gpu::two both) { return both.x; }                                   \
  __device__ inline gpu::one __high2##one(gpu::two both) { return both.y; }                                  \
  __device__ inline float __low2float(gpu::two both) { return both.x; }                                      \
  __device__ inline float __high2float(gpu::two both) { return both.y; }                                     \
  __device__ inline gpu::one __hneg(gpu::one operand) { return -operand; }                                   \
  __device__ inline gpu::one __habs(gpu::one operand) { return gpu::one::from_bits(operand.bits & 0x7fff); } \
  __device__ inline bool __hisnan(gpu::one operand) { return operand != operand; }                           \
  __device__ inline int __hisinf(gpu::one operand) {                                                         \
    return (operand.bits >> 15 ? -1 : 1) * !!isinf(float{operand});                                          \
  }                                                                                                          \
  __device__ inline gpu::one __hfma(gpu::one lhs, gpu::one rhs, gpu::one addend) {                           \
    return gpu::narrow::fused(lhs, rhs, addend);                                                             \
  }                                                                                                          \
  __device__ inline gpu::two __hfma2(gpu::two lhs, gpu::two rhs, gpu::two addend) {                          \
    return {__hfma(lhs.x, rhs.x, addend.x), __hfma(lhs.y, rhs.y, addend.y)};                                 \
  }                                                                                                          \
  __device__ inline gpu::two __h2div(gpu::two lhs, gpu::two rhs) { return lhs / rhs; }                       \
  GPU_NARROW_ARITHMETIC(one, two, add, lhs + rhs)                                                            \
  GPU_NARROW_ARITHMETIC(one, two, sub, lhs - rhs)                                                            \
  GPU_NARROW_ARITHMETIC(one, two, mul, (lhs * rhs))                                                          \
  GPU_NARROW_ARITHMETIC(one, two, div, lhs / rhs)                                                            \
  GPU_NARROW_ARITHMETIC(one, two, min, fminf(lhs, rhs))                                                      \
  GPU_NARROW_ARITHMETIC(one, two, max, fmaxf(lhs, rhs))                                                      \
  GPU_NARROW_COMPARISON(one, eq, ==)                                                                         \
  GPU_NARROW_COMPARISON(one, lt, <)                                                                          \
  GPU_NARROW_COMPARISON(one, le, <=)                                                                         \
  GPU_NARROW_COMPARISON(one, gt, >)                                                                          \
  GPU_NARROW_COMPARISON(one, ge, >=)                                                                         \
  __device__ inline bool __hne(gpu::one lhs, gpu::one rhs) { return lhs < rhs || lhs > rhs; }                \
  __device__ inline gpu::one hrcp(gpu::one operand) { return 1.0f / operand; }                               \
  GPU_NARROW_MATHS(one, sqrt)                                                                                \
  GPU_NARROW_MATHS(one, rsqrt)                                                                               \
  GPU_NARROW_MATHS(one, exp)                                                                                 \
  GPU_NARROW_MATHS(one, exp2)                                                                                \
  GPU_NARROW_MATHS(one, log)                                                                                 \
  GPU_NARROW_MATHS(one, log2)                                                                                \
  GPU_NARROW_MATHS(one, sin)                                                                                 \
  GPU_NARROW_MATHS(one, cos)                                                                                 \
  GPU_NARROW_MATHS(one, floor)                                                                               \
  GPU_NARROW_MATHS(one, ceil)                                                                                \
  GPU_NARROW_MATHS(one, trunc)                                                                               \
  GPU_NARROW_MATHS(one, rint)                                                                                \
  GPU_NARROW_ACCESSES(one, two)
