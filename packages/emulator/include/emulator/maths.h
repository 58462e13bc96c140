// C's maths, and the fast forms of it. The loader binds the C functions to the host's libm, whatever its
// version.
#pragma once

#define __EMULATOR_OVERLOADS(name)                 \
  inline auto name(float x) { return name##f(x); } \
  template <class T, class = decltype(T() % 1)>    \
  auto name(T x) {                                 \
    return name(static_cast<double>(x));           \
  }
#define __EMULATOR_GIVING(Integer, name)      \
  extern "C" Integer name(double) noexcept;   \
  extern "C" Integer name##f(float) noexcept; \
  __EMULATOR_OVERLOADS(name)
#define __EMULATOR_UNARY(name)              \
  extern "C" double name(double) noexcept;  \
  extern "C" float name##f(float) noexcept; \
  __EMULATOR_OVERLOADS(name)
// Two integers count as doubles.
#define __EMULATOR_BINARY(name)                                                         \
  extern "C" double name(double, double) noexcept;                                      \
  extern "C" float name##f(float, float) noexcept;                                      \
  template <class A, class B>                                                           \
  auto name(A x, B y) {                                                                 \
    if constexpr (sizeof(x + y + 0.0f) == sizeof(float) && decltype(+x + +y)(0.5) != 0) \
      return name##f(x, y);                                                             \
    else                                                                                \
      return name(static_cast<double>(x), static_cast<double>(y));                      \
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
__EMULATOR_UNARY(lgamma) __EMULATOR_UNARY(logb) __EMULATOR_UNARY(j0) __EMULATOR_UNARY(j1)
__EMULATOR_UNARY(y0) __EMULATOR_UNARY(y1)
__EMULATOR_GIVING(int, ilogb) __EMULATOR_GIVING(long, lrint) __EMULATOR_GIVING(long, lround)
__EMULATOR_GIVING(long long, llrint) __EMULATOR_GIVING(long long, llround)
__EMULATOR_BINARY(pow) __EMULATOR_BINARY(fmin) __EMULATOR_BINARY(fmax) __EMULATOR_BINARY(fmod)
__EMULATOR_BINARY(atan2) __EMULATOR_BINARY(hypot) __EMULATOR_BINARY(copysign) __EMULATOR_BINARY(fdim)
__EMULATOR_BINARY(remainder) __EMULATOR_BINARY(nextafter)

#define __EMULATOR_OTHERS(T, f)       \
  extern "C" {                        \
  T fma##f(T, T, T) noexcept;         \
  T ldexp##f(T, int) noexcept;        \
  T scalbn##f(T, int) noexcept;       \
  T scalbln##f(T, long) noexcept;     \
  T frexp##f(T, int*) noexcept;       \
  T modf##f(T, T*) noexcept;          \
  T remquo##f(T, T, int*) noexcept;   \
  T jn##f(int, T) noexcept;           \
  T yn##f(int, T) noexcept;           \
  T nan##f(const char*) noexcept;     \
  void sincos##f(T, T*, T*) noexcept; \
  }
__EMULATOR_OTHERS(double, )
__EMULATOR_OTHERS(float, f)

namespace __emulator {
template <class... T>
struct AllFloat {};
template <>
struct AllFloat<float> {
  using Type = float;
};
template <class... T>
struct AllFloat<float, T...> : AllFloat<T...> {};
// A float overload that is chosen only for floats, so that mixed arguments still go to the double one.
template <class... T>
using IfFloat = typename AllFloat<T...>::Type;
}  // namespace __emulator

template <class A, class B, class C> __emulator::IfFloat<A, B, C> fma(A x, B y, C z) { return fmaf(x, y, z); }
template <class A, class B> __emulator::IfFloat<A, B> remquo(A x, B y, int* low) { return remquof(x, y, low); }
template <class T> __emulator::IfFloat<T> ldexp(T x, int power) { return ldexpf(x, power); }
template <class T> __emulator::IfFloat<T> scalbn(T x, int power) { return scalbnf(x, power); }
template <class T> __emulator::IfFloat<T> frexp(T x, int* power) { return frexpf(x, power); }
// clang-format on
inline float modf(float x, float* whole) { return modff(x, whole); }
inline void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }

inline float __exp10f(float x) { return exp10f(x); }
inline float __expf(float x) { return expf(x); }
inline float __logf(float x) { return logf(x); }
inline float __log2f(float x) { return log2f(x); }
inline float __log10f(float x) { return log10f(x); }
inline float __tanf(float x) { return tanf(x); }
inline float __tanhf(float x) { return tanhf(x); }
inline void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
inline float __sinf(float x) { return sinf(x); }
inline float __cosf(float x) { return cosf(x); }
// A GPU takes the logarithm of the base, so a negative one gives no number.
inline float __powf(float x, float y) { return exp2(y * log2(static_cast<double>(x))); }
inline float __fdividef(float x, float y) { return x / y; }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }

// clang-format off
template <class A, class B> constexpr auto min(A a, B b) { return b < a || a != a ? b : a; }
template <class A, class B> constexpr auto max(A a, B b) { return b > a || a != a ? b : a; }
template <class T> constexpr T abs(T x) { return x <= 0 ? 0 - x : x; }
template <class T> constexpr bool isnan(T x) { return __builtin_isnan(x * 1.0f); }
template <class T> constexpr bool isinf(T x) { return __builtin_isinf(x * 1.0f); }
template <class T> constexpr bool isfinite(T x) { return __builtin_isfinite(x * 1.0f); }
template <class T> constexpr bool signbit(T x) { return __builtin_signbit(x); }
// clang-format on

#define __EMULATOR_CLASSIFY(T, f)                     \
  inline int __isnan##f(T x) { return isnan(x); }     \
  inline int __isinf##f(T x) { return isinf(x); }     \
  inline int __finite##f(T x) { return isfinite(x); } \
  inline int __signbit##f(T x) { return signbit(x); }
__EMULATOR_CLASSIFY(double, )
__EMULATOR_CLASSIFY(float, f)
