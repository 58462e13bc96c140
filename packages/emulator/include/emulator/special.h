// The maths functions that a GPU has and C lacks. Each is worked out in double precision.
#pragma once

#include <emulator/maths.h>

namespace __emulator {

constexpr double kPi = 3.14159265358979323846;
constexpr double kRootOfTwo = 1.41421356237309504880;
constexpr double kRootOfPi = 1.77245385090551602730;

// The reduction is exact, so whole and half turns give exact results.
inline double sine_of_half_turns(double x) {
  const double turn = remainder(x, 2.0);
  if (turn == 0 || fabs(turn) == 1) return copysign(0.0, x);
  return sin(kPi * (fabs(turn) > 0.5 ? copysign(1.0, turn) - turn : turn));
}

// Far out, the two factors overflow and underflow, and the asymptotic series is exact enough.
inline double scaled_erfc(double x) {
  if (x < 25) return exp(x * x) * erfc(x);
  double sum = 1, term = 1;
  for (int n = 1; n < 8; ++n) sum += term *= (1 - 2 * n) / (2 * x * x);
  return sum / (x * kRootOfPi);
}

// Newton's method on the logarithm, which is concave, so that it cannot go astray.
inline double inverse_erfc(double y) {
  if (y == 1) return 0;
  if (y > 1) return -inverse_erfc(2 - y);
  double x = sqrt(-log(y));
  if (!(y > 0)) return x;
  for (int step = 0; step < 8; ++step) {
    const double scaled = scaled_erfc(x);
    x += (log(scaled) - x * x - log(y)) * scaled * kRootOfPi / 2;
  }
  return x;
}

inline double inverse_erf(double y) {
  if (!(fabs(y) < 0.5)) return copysign(inverse_erfc(1 - fabs(y)), y);
  double x = y;
  for (int step = 0; step < 6; ++step) x -= (erf(x) - y) * exp(x * x) * kRootOfPi / 2;
  return x;
}

template <class Real>
double length(int count, const Real* parts) {
  double sum = 0;
  for (int index = 0; index < count; ++index) sum = hypot(sum, static_cast<double>(parts[index]));
  return sum;
}

}  // namespace __emulator

#define __EMULATOR_SPECIAL(name, result)                                 \
  inline double name(double x) { return result; }                        \
  inline float name##f(float x) { return name(static_cast<double>(x)); } \
  __EMULATOR_OVERLOADS(name)
__EMULATOR_SPECIAL(rsqrt, 1 / sqrt(x))
__EMULATOR_SPECIAL(rcbrt, 1 / cbrt(x))
__EMULATOR_SPECIAL(sinpi, __emulator::sine_of_half_turns(x))
__EMULATOR_SPECIAL(cospi, __emulator::sine_of_half_turns(0.5 - fabs(remainder(x, 2.0))))
__EMULATOR_SPECIAL(erfcx, __emulator::scaled_erfc(x))
__EMULATOR_SPECIAL(erfinv, __emulator::inverse_erf(x))
__EMULATOR_SPECIAL(erfcinv, __emulator::inverse_erfc(x))
__EMULATOR_SPECIAL(normcdf, erfc(-x / __emulator::kRootOfTwo) / 2)
__EMULATOR_SPECIAL(normcdfinv, -__emulator::kRootOfTwo* __emulator::inverse_erfc(2 * x))

#define __EMULATOR_SPECIAL_IN(T, f)                                                              \
  inline void sincospi##f(T x, T* sine, T* cosine) { *sine = sinpi(x), *cosine = cospi(x); }     \
  inline T fdivide##f(T x, T y) { return x / y; }                                                \
  inline T rhypot##f(T x, T y) { return 1 / hypot(static_cast<double>(x), y); }                  \
  inline T norm##f(int count, const T* parts) { return __emulator::length(count, parts); }       \
  inline T rnorm##f(int count, const T* parts) { return 1 / __emulator::length(count, parts); }  \
  inline T norm4d##f(T x, T y, T z, T w) { return hypot(hypot(1.0 * x, y), hypot(1.0 * z, w)); } \
  inline T rnorm4d##f(T x, T y, T z, T w) { return 1 / norm4d(x, y, z, w); }                     \
  inline T norm3d##f(T x, T y, T z) { return norm4d(x, y, z, 0); }                               \
  inline T rnorm3d##f(T x, T y, T z) { return rnorm4d(x, y, z, 0); }
__EMULATOR_SPECIAL_IN(double, )
__EMULATOR_SPECIAL_IN(float, f)
inline void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }
