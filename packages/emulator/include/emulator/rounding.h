// The intrinsics that name their rounding: _rn to the nearest, _rz toward zero, _ru up and _rd down.
#pragma once

#include <emulator/maths.h>

extern "C" int fesetround(int mode) noexcept;

namespace __emulator {

// The host's values of FE_TONEAREST and its kin.
#if defined(__aarch64__)
enum Mode { rn = 0, ru = 0x400000, rd = 0x800000, rz = 0xc00000 };
#else
enum Mode { rn = 0, rd = 0x400, ru = 0x800, rz = 0xc00 };
#endif

// A GPU's conversion to an integer saturates.
template <class Integer>
Integer saturated(double whole, bool from_double) {
  constexpr bool is_signed = Integer(-1) < 0;
  constexpr Integer top_bit = Integer(1ull << (8 * sizeof(Integer) - 1));
  constexpr Integer least = is_signed ? top_bit : 0, most = ~least;
  if (whole != whole) return from_double || sizeof(Integer) == 8 ? top_bit : 0;
  return whole <= least ? least : whole >= static_cast<double>(most) ? most : static_cast<Integer>(whole);
}

}  // namespace __emulator

// The empty assembly and the volatile result keep the operation between the two changes of mode.
#define __EMULATOR_IN_MODE(mode, name, Result, parameters, operation) \
  inline Result name##_##mode parameters {                            \
    fesetround(__emulator::mode);                                     \
    __asm__ volatile("" : "+m"(x) : : "memory");                      \
    const volatile Result result = operation;                         \
    fesetround(__emulator::rn);                                       \
    return result;                                                    \
  }
#define __EMULATOR_ROUNDED(name, Result, Operand, arity, operation) \
  inline Result name##_rn arity(Operand) { return operation; }      \
  __EMULATOR_IN_MODE(rz, name, Result, arity(Operand), operation)   \
  __EMULATOR_IN_MODE(ru, name, Result, arity(Operand), operation)   \
  __EMULATOR_IN_MODE(rd, name, Result, arity(Operand), operation)
#define __EMULATOR_X(T) (T x)
#define __EMULATOR_XY(T) (T x, T y)
#define __EMULATOR_XYZ(T) (T x, T y, T z)

#define __EMULATOR_ARITHMETIC(prefix, T)                        \
  __EMULATOR_ROUNDED(prefix##add, T, T, __EMULATOR_XY, x + y)   \
  __EMULATOR_ROUNDED(prefix##sub, T, T, __EMULATOR_XY, x - y)   \
  __EMULATOR_ROUNDED(prefix##mul, T, T, __EMULATOR_XY, (x * y)) \
  __EMULATOR_ROUNDED(prefix##div, T, T, __EMULATOR_XY, x / y)   \
  __EMULATOR_ROUNDED(prefix##rcp, T, T, __EMULATOR_X, 1 / x)    \
  __EMULATOR_ROUNDED(prefix##sqrt, T, T, __EMULATOR_X, sqrt(x))
__EMULATOR_ARITHMETIC(__f, float)
__EMULATOR_ARITHMETIC(__d, double)
__EMULATOR_ROUNDED(__fmaf, float, float, __EMULATOR_XYZ, fmaf(x, y, z))
__EMULATOR_ROUNDED(__fmaf_ieee, float, float, __EMULATOR_XYZ, fmaf(x, y, z))
__EMULATOR_ROUNDED(__fma, double, double, __EMULATOR_XYZ, fma(x, y, z))
__EMULATOR_ROUNDED(__double2float, float, double, __EMULATOR_X, x)
inline float __frsqrt_rn(float x) { return 1 / sqrt(static_cast<double>(x)); }

#define __EMULATOR_TO_INTEGER(name, Integer, Real, whole) \
  inline Integer name(Real x) { return __emulator::saturated<Integer>(whole(x), sizeof(Real) == 8); }
#define __EMULATOR_CONVERSIONS(real, integer, Integer)                     \
  __EMULATOR_ROUNDED(__##integer##2##real, real, Integer, __EMULATOR_X, x) \
  __EMULATOR_TO_INTEGER(__##real##2##integer##_rn, Integer, real, rint)    \
  __EMULATOR_TO_INTEGER(__##real##2##integer##_rz, Integer, real, trunc)   \
  __EMULATOR_TO_INTEGER(__##real##2##integer##_ru, Integer, real, ceil)    \
  __EMULATOR_TO_INTEGER(__##real##2##integer##_rd, Integer, real, floor)
__EMULATOR_CONVERSIONS(float, int, int)
__EMULATOR_CONVERSIONS(float, uint, unsigned)
__EMULATOR_CONVERSIONS(float, ll, long long)
__EMULATOR_CONVERSIONS(float, ull, unsigned long long)
__EMULATOR_CONVERSIONS(double, int, int)
__EMULATOR_CONVERSIONS(double, uint, unsigned)
__EMULATOR_CONVERSIONS(double, ll, long long)
__EMULATOR_CONVERSIONS(double, ull, unsigned long long)
