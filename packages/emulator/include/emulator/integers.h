// The intrinsics on integers and bits.
#pragma once

#include <emulator/vectors.h>

extern "C" {
long labs(long) noexcept;
long long llabs(long long) noexcept;
}

#define __EMULATOR_MIN_MAX(prefix, T)                      \
  inline T prefix##min(T a, T b) { return b < a ? b : a; } \
  inline T prefix##max(T a, T b) { return b > a ? b : a; }
__EMULATOR_MIN_MAX(u, unsigned)
__EMULATOR_MIN_MAX(ll, long long)
__EMULATOR_MIN_MAX(ull, unsigned long long)

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline unsigned __brev(unsigned x) {
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  return __builtin_bswap32((x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f));
}
inline int __mulhi(int a, int b) { return static_cast<long long>(a) * b >> 32; }
inline unsigned __umulhi(unsigned a, unsigned b) { return static_cast<unsigned long long>(a) * b >> 32; }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned __int128>(a) * b >> 64;
}
inline unsigned long long __brevll(unsigned long long x) {
  return static_cast<unsigned long long>(__brev(x)) << 32 | __brev(x >> 32);
}
inline long long __mul64hi(long long a, long long b) { return static_cast<__int128>(a) * b >> 64; }
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
inline int __mul24(int a, int b) {
  const auto low = [](unsigned x) -> unsigned { return static_cast<int>(x << 8) >> 8; };
  return low(a) * low(b);
}

inline int __hadd(int a, int b) { return (0ll + a + b) >> 1; }
inline int __rhadd(int a, int b) { return (1ll + a + b) >> 1; }
inline unsigned __uhadd(unsigned a, unsigned b) { return (0ll + a + b) >> 1; }
inline unsigned __urhadd(unsigned a, unsigned b) { return (1ll + a + b) >> 1; }
inline unsigned __sad(int a, int b, unsigned sum) { return sum + llabs(0ll + a - b); }
inline unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + llabs(0ll + a - b); }

inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return (static_cast<unsigned long long>(high) << 32 | low) >> umin(shift, 32);
}
inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, 32 - umin(shift, 32));
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift % 32);
}
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_lc(low, high, shift % 32);
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  const unsigned long long bytes = static_cast<unsigned long long>(high) << 32 | low;
  unsigned result = 0;
  for (int at = 0; at < 4; ++at) result |= (bytes >> 8 * (selectors >> 4 * at & 7) & 0xff) << 8 * at;
  return result;
}

// The position of the nth set bit from `base`, upward or downward by the sign of `nth`.
inline unsigned __fns(unsigned mask, unsigned base, int nth) {
  if (nth == 0) return base < 32 && (mask >> base & 1) ? base : ~0u;
  const int step = nth > 0 ? 1 : -1;
  for (unsigned at = base; at < 32; at += step) {
    if ((mask >> at & 1) && (nth -= step) == 0) return at;
  }
  return ~0u;
}

#define __EMULATOR_DOT_PRODUCTS(Word, Bytes, Shorts)                                              \
  inline Word __dp4a(Bytes a, Bytes b, Word sum) {                                                \
    return 0u + sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;                              \
  }                                                                                               \
  inline Word __dp2a_lo(Shorts a, Bytes b, Word sum) { return 0u + sum + a.x * b.x + a.y * b.y; } \
  inline Word __dp2a_hi(Shorts a, Bytes b, Word sum) { return 0u + sum + a.x * b.z + a.y * b.w; } \
  __EMULATOR_ON_WORDS(__dp4a, Word, Bytes, Bytes)                                                 \
  __EMULATOR_ON_WORDS(__dp2a_lo, Word, Shorts, Bytes)                                             \
  __EMULATOR_ON_WORDS(__dp2a_hi, Word, Shorts, Bytes)
#define __EMULATOR_ON_WORDS(name, Word, A, B)                           \
  inline Word name(Word a, Word b, Word sum) {                          \
    return name(reinterpret_cast<A&>(a), reinterpret_cast<B&>(b), sum); \
  }
__EMULATOR_DOT_PRODUCTS(int, char4, short2)
__EMULATOR_DOT_PRODUCTS(unsigned, uchar4, ushort2)

#define __EMULATOR_BIT_CAST(name, From, To)  \
  inline To name(From from) {                \
    To to;                                   \
    __builtin_memcpy(&to, &from, sizeof to); \
    return to;                               \
  }
__EMULATOR_BIT_CAST(__float_as_int, float, int)
__EMULATOR_BIT_CAST(__float_as_uint, float, unsigned)
__EMULATOR_BIT_CAST(__int_as_float, int, float)
__EMULATOR_BIT_CAST(__uint_as_float, unsigned, float)
__EMULATOR_BIT_CAST(__double_as_longlong, double, long long)
__EMULATOR_BIT_CAST(__longlong_as_double, long long, double)
inline int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
inline int __double2loint(double x) { return __double_as_longlong(x); }
inline double __hiloint2double(int high, int low) {
  return __longlong_as_double(static_cast<unsigned long long>(high) << 32 | static_cast<unsigned>(low));
}
