// The two floating-point formats of 16 bits, with no header of a vendor's. They round to the nearest, and
// ties to even. Include <gpu/prelude.h>, not this.
#pragma once

namespace gpu {

using u16 = unsigned short;

namespace narrow {

template <class To, class From>
__device__ inline To same_bits(From original) {
  To copied;
  GPU_COPY_BYTES(&copied, &original, sizeof copied);
  return copied;
}

// Rounding twice can turn a near tie into a tie. So a float on the way to 16 bits is cut off, and its last
// bit records whether anything was lost.
template <class Number>
__device__ inline float to_float(Number original) {
  const double exact = original;
  const float nearest = static_cast<float>(exact);
  if (nearest == exact || exact != exact) return nearest;
  const bool rounded_away = exact < 0 ? nearest < exact : nearest > exact;
  return same_bits<float>((same_bits<u32>(nearest) - rounded_away) | 1);
}
__device__ inline float to_float(float original) { return original; }

#if defined(__GPU_EMULATOR__)

inline u16 half_of(float wide) {
  const u32 magnitude = same_bits<u32>(wide) & 0x7fffffff;
  const u32 sign_bit = same_bits<u32>(wide) >> 16 & 0x8000;
  if (wide != wide) return 0x7fff;
  if (magnitude >= 0x47800000) return sign_bit | 0x7c00;
  // The last place of 0.5f is that of a subnormal half, so the sum does the rounding.
  if (magnitude < 0x38800000) return sign_bit | (same_bits<u32>(same_bits<float>(magnitude) + 0.5f) & 0x7ff);
  return sign_bit | (magnitude - 0x38000000 + 0xfff + (magnitude >> 13 & 1)) >> 13;
}
inline float float_of_half(u16 bits) {
  const u32 shifted = (bits & 0x7fff) << 13;
  const float magnitude =
      shifted >= 0x0f800000 ? same_bits<float>(shifted | 0x7f800000) : same_bits<float>(shifted) * 0x1p112f;
  return bits & 0x8000 ? -magnitude : magnitude;
}

#elif defined(__AMDGCN__)

__device__ inline u16 half_of(float wide) { return same_bits<u16>(static_cast<_Float16>(wide)); }
__device__ inline float float_of_half(u16 bits) { return same_bits<_Float16>(bits); }

#else

__device__ inline u16 half_of(float wide) {
  u16 bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(wide));
  return bits;
}
__device__ inline float float_of_half(u16 bits) {
  float wide;
  asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(bits));
  return wide;
}

#endif

__device__ inline u16 bfloat16_of(float wide) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  u16 bits;
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(wide));
  return bits;
#else
  const u32 bits = same_bits<u32>(wide);
  return wide != wide ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
#endif
}
__device__ inline float float_of_bfloat16(u16 bits) { return same_bits<float>(static_cast<u32>(bits) << 16); }

}  // namespace narrow

// Any number converts to these, and they convert to float, which is how they are compared.
#define GPU_NARROW_FLOAT(format)                                                                  \
  struct format {                                                                                 \
    using narrow_float = format;                                                                  \
    u16 bits;                                                                                     \
    format() = default;                                                                           \
    template <class Number, class = decltype(Number() * 1.0)>                                     \
    __device__ format(Number original) : bits(narrow::format##_of(narrow::to_float(original))) {} \
    __device__ operator float() const { return narrow::float_of_##format(bits); }                 \
    __device__ static format from_bits(u16 bits) { return narrow::same_bits<format>(bits); }      \
  };
GPU_NARROW_FLOAT(half)
GPU_NARROW_FLOAT(bfloat16)
#undef GPU_NARROW_FLOAT

// Two of one format give that format. A float has over twice their bits, so rounding its result is exact.
// With any other operand they count as floats.
#define GPU_NARROW_OPERATOR(sign)                                                                 \
  template <class Narrow>                                                                         \
  __device__ inline typename Narrow::narrow_float operator sign(Narrow lhs, Narrow rhs) {         \
    return static_cast<float>(lhs) sign static_cast<float>(rhs);                                  \
  }                                                                                               \
  template <class Narrow, class Number>                                                           \
  __device__ inline typename Narrow::narrow_float& operator sign## = (Narrow & lhs, Number rhs) { \
    return lhs = lhs sign rhs;                                                                    \
  }
GPU_NARROW_OPERATOR(+)
GPU_NARROW_OPERATOR(-)
GPU_NARROW_OPERATOR(*)
GPU_NARROW_OPERATOR(/)
#undef GPU_NARROW_OPERATOR

template <class Narrow>
__device__ inline typename Narrow::narrow_float operator-(Narrow operand) {
  return Narrow::from_bits(operand.bits ^ 0x8000);
}

}  // namespace gpu
