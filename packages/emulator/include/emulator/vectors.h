// float4, uint2 and their kin, with the vendors' alignment.
#pragma once

#define __EMULATOR_VECTORS(name, T)                                             \
  struct name##1 { T x; };                                                      \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                            \
  struct name##3 { T x, y, z; };                                                \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }; \
  constexpr name##1 make_##name##1(T x) { return {x}; }                         \
  constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }                 \
  constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }         \
  constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

__EMULATOR_VECTORS(char, signed char)
__EMULATOR_VECTORS(uchar, unsigned char)
__EMULATOR_VECTORS(short, short)
__EMULATOR_VECTORS(ushort, unsigned short)
__EMULATOR_VECTORS(int, int)
__EMULATOR_VECTORS(uint, unsigned)
__EMULATOR_VECTORS(long, long)
__EMULATOR_VECTORS(ulong, unsigned long)
__EMULATOR_VECTORS(longlong, long long)
__EMULATOR_VECTORS(ulonglong, unsigned long long)
__EMULATOR_VECTORS(float, float)
__EMULATOR_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dim3(uint3 from) : x(from.x), y(from.y), z(from.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};
