// Maths and bit functions. The loader binds the C ones to the host's libm, whatever its version.
#pragma once

#define __EMULATOR_UNARY(name)                      \
  extern "C" double name(double) noexcept;          \
  extern "C" float name##f(float) noexcept;         \
  inline float name(float x) { return name##f(x); } \
  template <class T, class = decltype(T() % 1)>     \
  double name(T x) {                                \
    return name(static_cast<double>(x));            \
  }
#define __EMULATOR_BINARY(name)                                    \
  extern "C" double name(double, double) noexcept;                 \
  extern "C" float name##f(float, float) noexcept;                 \
  template <class A, class B>                                      \
  auto name(A x, B y) {                                            \
    if constexpr (sizeof(x + y + 0.0f) == sizeof(float))           \
      return name##f(x, y);                                        \
    else                                                           \
      return name(static_cast<double>(x), static_cast<double>(y)); \
  }

// clang-format off
__EMULATOR_UNARY(sqrt) __EMULATOR_UNARY(cbrt) __EMULATOR_UNARY(fabs) __EMULATOR_UNARY(floor)
__EMULATOR_UNARY(ceil) __EMULATOR_UNARY(trunc) __EMULATOR_UNARY(round) __EMULATOR_UNARY(rint)
__EMULATOR_UNARY(nearbyint) __EMULATOR_UNARY(exp) __EMULATOR_UNARY(exp2) __EMULATOR_UNARY(exp10)
__EMULATOR_UNARY(expm1) __EMULATOR_UNARY(log) __EMULATOR_UNARY(log2) __EMULATOR_UNARY(log10)
__EMULATOR_UNARY(log1p) __EMULATOR_UNARY(sin) __EMULATOR_UNARY(cos) __EMULATOR_UNARY(tan)
__EMULATOR_UNARY(asin) __EMULATOR_UNARY(acos) __EMULATOR_UNARY(atan) __EMULATOR_UNARY(sinh)
__EMULATOR_UNARY(cosh) __EMULATOR_UNARY(tanh) __EMULATOR_UNARY(asinh) __EMULATOR_UNARY(acosh)
__EMULATOR_UNARY(atanh) __EMULATOR_UNARY(erf) __EMULATOR_UNARY(erfc) __EMULATOR_UNARY(tgamma)
__EMULATOR_UNARY(lgamma)
__EMULATOR_BINARY(pow) __EMULATOR_BINARY(fmin) __EMULATOR_BINARY(fmax) __EMULATOR_BINARY(fmod)
__EMULATOR_BINARY(atan2) __EMULATOR_BINARY(hypot) __EMULATOR_BINARY(copysign) __EMULATOR_BINARY(fdim)
__EMULATOR_BINARY(remainder) __EMULATOR_BINARY(nextafter)

extern "C" {
double fma(double, double, double) noexcept;
float fmaf(float, float, float) noexcept;
double ldexp(double, int) noexcept;
float ldexpf(float, int) noexcept;
double frexp(double, int*) noexcept;
float frexpf(float, int*) noexcept;
void sincos(double, double*, double*) noexcept;
void sincosf(float, float*, float*) noexcept;
}
// clang-format on

inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline float __expf(float x) { return expf(x); }
inline float __logf(float x) { return logf(x); }
inline float __log2f(float x) { return log2f(x); }
inline float __sinf(float x) { return sinf(x); }
inline float __cosf(float x) { return cosf(x); }
inline float __powf(float x, float y) { return powf(x, y); }
inline float __fdividef(float x, float y) { return x / y; }
inline float __fadd_rn(float x, float y) { return x + y; }
inline float __fmul_rn(float x, float y) { return x * y; }
inline float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }

// clang-format off
template <class A, class B> constexpr auto min(A a, B b) { return b < a || a != a ? b : a; }
template <class A, class B> constexpr auto max(A a, B b) { return b > a || a != a ? b : a; }
template <class T> constexpr T abs(T x) { return x <= 0 ? 0 - x : x; }
template <class T> constexpr bool isnan(T x) { return __builtin_isnan(x); }
template <class T> constexpr bool isinf(T x) { return __builtin_isinf(x); }
template <class T> constexpr bool isfinite(T x) { return __builtin_isfinite(x); }
template <class T> constexpr bool signbit(T x) { return __builtin_signbit(x); }
// clang-format on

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
