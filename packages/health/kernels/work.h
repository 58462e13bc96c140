// The kinds of work that every unit does alike. Each gives a thread's share of a digest, which any wrong
// result is very likely to change. src/units/reference.ts works the same digests out on the host.
#pragma once

#include "matrix.h"

constexpr u32 block_threads = 512;
// A thread works on this many pairs of numbers at once, so that one's result is ready while the others run.
constexpr u32 pairs = 4;
constexpr u32 first_steps = 4;
constexpr u32 steps_per_round = 32;

// The nth of a thread's random words.
__device__ inline u32 draw(u32 seed, u32 nth) {
  return scramble(scramble(seed) + nth * block_threads + threadIdx.x);
}

__device__ inline u32 fold(u32 digest, u32 word) { return digest * 0x9e3779b1 + word; }
__device__ inline u32 fold(u32 digest, int number) { return fold(digest, u32(number)); }
__device__ inline u32 fold(u32 digest, float number) { return fold(digest, __float_as_uint(number)); }
__device__ inline u32 fold(u32 digest, double number) {
  const u64 bits = __double_as_longlong(number);
  return fold(fold(digest, u32(bits >> 32)), u32(bits));
}

// A step is two shears, which turn the point (x, y) about the origin. So the numbers stay in range for ever,
// and an error does not die away as it would in a sum that settles.
struct Fp32 {
  using Number = float;
  // From 0.5 up to 1, with either sign.
  __device__ static float number(u32 word) { return __uint_as_float((word & 0x807fffff) | 0x3f000000); }
  __device__ static void step(float& x, float& y, float factor) {
    x = fmaf(factor, y, x);
    y = fmaf(-factor, x, y);
  }
};

struct Fp64 {
  using Number = double;
  __device__ static double number(u32 word) {
    return __longlong_as_double(u64((word & 0x800fffff) | 0x3fe00000) << 32 | scramble(word));
  }
  __device__ static void step(double& x, double& y, double factor) {
    x = fma(factor, y, x);
    y = fma(-factor, x, y);
  }
};

// Each step can be undone, so no error is ever lost.
struct Int32 {
  using Number = u32;
  __device__ static u32 number(u32 word) { return word | 1; }
  __device__ static void step(u32& x, u32& y, u32 factor) {
    x = x * factor + y;
    y = (y << 7 | y >> 25) ^ x;
  }
};

// In the first steps each thread has a factor of its own. In the rounds all threads share their factors,
// since NVIDIA's register file cannot supply three operands at the rate of the multipliers.
template <class Kind>
__device__ inline u32 arithmetic(u32 seed, u32 rounds) {
  typename Kind::Number x[pairs], y[pairs], factor[pairs];
#pragma unroll
  for (u32 pair = 0; pair < pairs; pair++) {
    x[pair] = Kind::number(draw(seed, 3 * pair));
    y[pair] = Kind::number(draw(seed, 3 * pair + 1));
    const auto own = Kind::number(draw(seed, 3 * pair + 2));
#pragma unroll
    for (u32 step = 0; step < first_steps; step++) Kind::step(x[pair], y[pair], own);
    factor[pair] = Kind::number(scramble(scramble(seed) - 1 - pair));
  }
#pragma unroll 1
  for (; rounds > 0; rounds--) {
#pragma unroll
    for (u32 step = 0; step < steps_per_round; step++) {
#pragma unroll
      for (u32 pair = 0; pair < pairs; pair++) Kind::step(x[pair], y[pair], factor[pair]);
    }
  }
  u32 digest = 0;
#pragma unroll
  for (u32 pair = 0; pair < pairs; pair++) digest = fold(fold(digest, x[pair]), y[pair]);
  return scramble(digest);
}

// Every round reads and rewrites each word, and a thread of another wave takes it in the next.
__device__ inline u32 shared_memory(u32 seed, u32 rounds, u32 words) {
  extern __shared__ u32 tile[];
#pragma unroll 1
  for (u32 at = threadIdx.x; at < words; at += block_threads) tile[at] = scramble(scramble(seed) + at);
#pragma unroll 1
  for (u32 round = 1; round <= rounds; round++) {
    __syncthreads();
#pragma unroll 4
    for (u32 at = (threadIdx.x + 64 * round) % block_threads; at < words; at += block_threads) {
      tile[at] = fold(tile[at] << 7 | tile[at] >> 25, at);
    }
  }
  __syncthreads();
  u32 digest = 0;
#pragma unroll 1
  for (u32 at = threadIdx.x; at < words; at += block_threads) digest += scramble(tile[at]);
  return digest;
}

// A lane's part of a matrix of numbers from 1 to 7. `stride` is 1 for random ones, and 0 for all alike.
template <class T, class Operand>
__device__ inline Operand whole_numbers(u32 key, u32 stride) {
  constexpr u32 bits = T::Element::bits, count = 8 * sizeof(Operand) / bits;
  Operand operand = {};
#pragma unroll
  for (u32 nth = 0; nth < count; nth++) {
    const u64 element =
        T::Element::of(1 + scramble(key + stride * (threadIdx.x % T::lanes * count + nth)) % 7);
    operand.at[nth * bits / 32] |= u32(element) << nth * bits % 32;
    if constexpr (bits == 64) operand.at[2 * nth + 1] = element >> 32;
  }
  return operand;
}

// Vendors do not say how a matrix unit rounds, so the host can follow it only in small whole numbers. One
// operand of each product is all alike. The total of the sums then does not depend on which lane holds which
// element.
template <class T>
__device__ inline u32 whole_matrix(u32 seed) {
  using Left = typename T::Left;
  using Right = typename T::Right;
  const u32 key = scramble(scramble(seed) + threadIdx.x / wave_size);
  typename T::Sums sums = {};
  T::add_product(sums, whole_numbers<T, Left>(key, 1), whole_numbers<T, Right>(key - 1, 0));
  T::add_product(sums, whole_numbers<T, Left>(key - 2, 0), whole_numbers<T, Right>(~key, 1));
  u32 total = 0;
#pragma unroll
  for (u32 nth = 0; nth < T::sums; nth++) {
    const typename T::Sum sum = sums.at[nth];
    total += sum == int(sum) ? int(sum) : scramble(fold(0, sum));
  }
  return total;
}

// Gives each word of an operand new random bits, from those that it had and from `salt`.
template <class T, class Operand>
__device__ inline void stir(Operand& operand, u32 salt) {
#pragma unroll
  for (u32 nth = 0; nth < sizeof(Operand) / 4; nth++) {
    const u32 half = nth % 2 * 32;
    const u32 word = operand.at[nth] * (0x2c9277b5 + 0x9e3779b8 * nth) + salt;
    operand.at[nth] = (word & u32(T::Element::random_bits >> half)) | u32(T::Element::set_bits >> half);
  }
}

// Two left operands times two right ones in each step. The sums start again in each round, before they have
// grown enough to round an error away. With no rounds, this does the work that the host can follow.
template <class T>
__device__ inline u32 matrix(u32 seed, u32 rounds) {
  if (rounds == 0) return whole_matrix<T>(seed);
  const u32 owner = threadIdx.x / wave_size * wave_size + threadIdx.x % T::lanes;
  const u32 salts[] = {scramble(scramble(seed) + owner) | 1, scramble(scramble(seed) - owner - 1) | 1};
  typename T::Left left[2] = {};
  typename T::Right right[2] = {};
  u32 digest = 0;
#pragma unroll 1
  for (; rounds > 0; rounds--) {
    typename T::Sums sums[4] = {};
#pragma unroll
    for (u32 side = 0; side < 2; side++) stir<T>(left[side], salts[side] * (rounds + 1));
#pragma unroll 8
    for (u32 step = 0; step < steps_per_round; step++) {
#pragma unroll
      for (u32 side = 0; side < 2; side++) stir<T>(right[side], salts[side]);
#pragma unroll
      for (u32 nth = 0; nth < 4; nth++) T::add_product(sums[nth], left[nth % 2], right[nth / 2]);
    }
#pragma unroll
    for (u32 nth = 0; nth < 4 * T::sums; nth++) digest = fold(digest, sums[nth / T::sums].at[nth % T::sums]);
  }
  return scramble(digest);
}
