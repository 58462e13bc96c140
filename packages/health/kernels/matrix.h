// One multiply-add of the matrix unit, in each format that the target has. A wave makes it together: each
// lane holds some words of the operands, and some of the sums.
#pragma once

#include "random.h"

enum class Format { fp16, bf16, tf32, fp32, fp64, fp8, int8 };

#if defined(__GFX9__)
constexpr u32 wave_size = 64;
#else
constexpr u32 wave_size = 32;
#endif

template <class T, u32 count>
struct Registers {
  T at[count];
#if defined(__AMDGCN__)
  // AMD's built-ins take the same bits as vectors of many types.
  template <class Vector>
  __device__ operator Vector() const {
    return __builtin_bit_cast(Vector, *this);
  }
#endif
};

// A floating-point format. Its random numbers have any sign and mantissa, and one of four exponents near 1.
template <u32 width, u32 exponent_bits, u32 bias = (1 << (exponent_bits - 1)) - 1>
struct Floats {
  static constexpr u32 bits = width, mantissa_bits = width - 1 - exponent_bits;
  static constexpr u64 each = ~0ull / (~0ull >> (64 - width));
  static constexpr u64 random_bits = each * (1ull << (width - 1) | ((4ull << mantissa_bits) - 1));
  static constexpr u64 set_bits = each * (((1ull << (exponent_bits - 1)) - 4) << mantissa_bits);

  // For 1 to 7, which every format holds exactly.
  __device__ static u64 of(u64 whole) {
    const u32 exponent = (whole >= 2) + (whole >= 4);
    return (u64(bias + exponent - 1) << mantissa_bits) + (whole << (mantissa_bits - exponent));
  }
};

struct Bytes {
  static constexpr u32 bits = 8;
  static constexpr u64 random_bits = ~0ull, set_bits = 0;
  __device__ static u64 of(u64 whole) { return whole; }
};

// An m × k matrix times a k × n one. Only the first `distinct_lanes` of a wave hold operands of their own.
template <class Element_, class Sum_, u32 m_, u32 n_, u32 k_, u32 distinct_lanes = wave_size,
          u32 sums_ = m_ * n_ / wave_size>
struct Shape {
  using Element = Element_;
  using Sum = Sum_;
  static constexpr u32 m = m_, n = n_, k = k_, lanes = distinct_lanes, sums = sums_;
  using Left = Registers<u32, m * k * Element::bits / 32 / lanes>;
  using Right = Registers<u32, k * n * Element::bits / 32 / lanes>;
  using Sums = Registers<Sum, sums>;
};

// A format that the target lacks.
template <Format>
struct Tile {
  static constexpr u32 m = 0, n = 0, k = 0;
};

#define TILE(format, statement, ...)                                                          \
  template <>                                                                                 \
  struct Tile<Format::format> : Shape<__VA_ARGS__> {                                          \
    __device__ static void add_product(Sums& c, const Left& a, const Right& b) { statement; } \
  };

using Half = Floats<16, 5>;
using Brain = Floats<16, 8>;
using Single = Floats<32, 8>;
using Double = Floats<64, 11>;

// clang-format off
#if defined(__GPU_EMULATOR__)
// It has no matrix unit.

#elif defined(__AMDGCN__)
#define CALL(name, ...) c = __builtin_bit_cast(Sums, __builtin_amdgcn_##name(__VA_ARGS__))
#define MFMA(name) CALL(mfma_##name, a, b, c, 0, 0, 0)

#if defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__)
#define CDNA 3
#elif defined(__gfx950__)
#define CDNA 4
#elif defined(__gfx90a__)
#define CDNA 2
#elif defined(__gfx908__)
#define CDNA 1
#else
#define CDNA 0
#endif

#if CDNA >= 1
TILE(fp16, MFMA(f32_16x16x16f16), Half, float, 16, 16, 16)
TILE(fp32, MFMA(f32_16x16x4f32), Single, float, 16, 16, 4)
#endif
#if CDNA == 1
TILE(bf16, MFMA(f32_16x16x8bf16), Brain, float, 16, 16, 8)
#elif CDNA >= 2
TILE(bf16, MFMA(f32_16x16x16bf16_1k), Brain, float, 16, 16, 16)
TILE(fp64, MFMA(f64_16x16x4f64), Double, double, 16, 16, 4)
#endif
#if CDNA == 1 || CDNA == 2
TILE(int8, MFMA(i32_16x16x16i8), Bytes, int, 16, 16, 16)
#elif CDNA >= 3
TILE(int8, MFMA(i32_16x16x32_i8), Bytes, int, 16, 16, 32)
// CDNA 3's FP8 has a bias one higher than the standard's.
TILE(fp8, MFMA(f32_16x16x32_fp8_fp8), Floats<8, 4, CDNA == 3 ? 8 : 7>, float, 16, 16, 32)
#endif
#if CDNA == 3
TILE(tf32, MFMA(f32_16x16x8_xf32), Single, float, 16, 16, 8)
#endif

#if defined(__GFX11__)
// Both halves of a wave must hold the same operands.
TILE(fp16, CALL(wmma_f32_16x16x16_f16_w32, a, b, c), Half, float, 16, 16, 16, 16)
TILE(bf16, CALL(wmma_f32_16x16x16_bf16_w32, a, b, c), Brain, float, 16, 16, 16, 16)
TILE(int8, CALL(wmma_i32_16x16x16_iu8_w32, true, a, true, b, c, false), Bytes, int, 16, 16, 16, 16)
#elif defined(__gfx1200__) || defined(__gfx1201__)
TILE(fp16, CALL(wmma_f32_16x16x16_f16_w32_gfx12, a, b, c), Half, float, 16, 16, 16)
TILE(bf16, CALL(wmma_f32_16x16x16_bf16_w32_gfx12, a, b, c), Brain, float, 16, 16, 16)
TILE(fp8, CALL(wmma_f32_16x16x16_fp8_fp8_w32_gfx12, a, b, c), Floats<8, 4>, float, 16, 16, 16)
TILE(int8, CALL(wmma_i32_16x16x16_iu8_w32_gfx12, true, a, true, b, c, false), Bytes, int, 16, 16, 16)
#elif defined(__gfx1250__) || defined(__gfx1251__)
TILE(fp16, CALL(wmma_f32_16x16x32_f16, false, a, false, b, 0, c, false, false), Half, float, 16, 16, 32)
TILE(bf16, CALL(wmma_f32_16x16x32_bf16, false, a, false, b, 0, c, false, false), Brain, float, 16, 16, 32)
TILE(fp32, CALL(wmma_f32_16x16x4_f32, false, a, false, b, 0, c, false, false), Single, float, 16, 16, 4)
TILE(fp8, CALL(wmma_f32_16x16x64_fp8_fp8, a, b, 0, c, false, false), Floats<8, 4>, float, 16, 16, 64)
TILE(int8, CALL(wmma_i32_16x16x64_iu8, true, a, true, b, c, false, false), Bytes, int, 16, 16, 64)
#endif

// FP8 is left out on NVIDIA: its mma.sync needs PTX 8.4, which the oldest driver that we support refuses.
#elif __CUDA_ARCH__ >= 800
#define MMA(name, sum)                                                                                    \
  asm("mma.sync.aligned." name " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"         \
      : sum(c.at[0]), sum(c.at[1]), sum(c.at[2]), sum(c.at[3])                                            \
      : "r"(a.at[0]), "r"(a.at[1]), "r"(a.at[2]), "r"(a.at[3]), "r"(b.at[0]), "r"(b.at[1]))
TILE(fp16, MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f"), Half, float, 16, 8, 16)
TILE(bf16, MMA("m16n8k16.row.col.f32.bf16.bf16.f32", "+f"), Brain, float, 16, 8, 16)
TILE(tf32, MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "+f"), Single, float, 16, 8, 8)
TILE(int8, MMA("m16n8k32.row.col.s32.s8.s8.s32", "+r"), Bytes, int, 16, 8, 32)
TILE(fp64, asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
               : "+d"(c.at[0]), "+d"(c.at[1])
               : "d"(__hiloint2double(a.at[1], a.at[0])), "d"(__hiloint2double(b.at[1], b.at[0]))),
     Double, double, 8, 8, 4)

#elif __CUDA_ARCH__ >= 750
TILE(fp16, asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
               : "+f"(c.at[0]), "+f"(c.at[1]), "+f"(c.at[2]), "+f"(c.at[3])
               : "r"(a.at[0]), "r"(a.at[1]), "r"(b.at[0])),
     Half, float, 16, 8, 8)
TILE(int8, asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
               : "+r"(c.at[0]), "+r"(c.at[1]) : "r"(a.at[0]), "r"(b.at[0])),
     Bytes, int, 8, 8, 16)

#else
// A wave makes four products with k = 4, and keeps their sums apart. Added up, they are one with k = 16.
TILE(fp16, asm("mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32 {%0, %1, %2, %3, %4, %5, %6, %7}, {%8, %9}, {%10, %11}, "
               "{%0, %1, %2, %3, %4, %5, %6, %7};"
               : "+f"(c.at[0]), "+f"(c.at[1]), "+f"(c.at[2]), "+f"(c.at[3]),
                 "+f"(c.at[4]), "+f"(c.at[5]), "+f"(c.at[6]), "+f"(c.at[7])
               : "r"(a.at[0]), "r"(a.at[1]), "r"(b.at[0]), "r"(b.at[1])),
     Half, float, 8, 8, 16, 32, 8)
#endif
// clang-format on
