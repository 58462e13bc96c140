// HIP and CUDA's kernel language on the host compiler. It comes before every source, and is kept free of
// standard headers so that compiling stays quick.
#pragma once

#define __GPU_EMULATOR__ 1

// `__global__`, `__launch_bounds__` and `__cluster_dims__` are no macros: the compiler rewrites them.
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __grid_constant__
#define __forceinline__ inline __attribute__((__always_inline__))
#define __noinline__ __attribute__((noinline))
#define __align__(bytes) __attribute__((__aligned__(bytes)))
// The loader gives a module's thread-local storage to each block, and binds what is `extern` to the
// block's dynamic shared memory.
#define __shared__ thread_local

// The compiler driver looks for these in the preprocessed source, to choose its flags.
#ifndef __clang__
struct __emulator_built_by_gcc;
#endif
#ifdef __aarch64__
struct __emulator_built_for_arm;
#endif

using size_t = __SIZE_TYPE__;
using ptrdiff_t = __PTRDIFF_TYPE__;
using int8_t = __INT8_TYPE__;
using int16_t = __INT16_TYPE__;
using int32_t = __INT32_TYPE__;
using int64_t = __INT64_TYPE__;
using uint8_t = __UINT8_TYPE__;
using uint16_t = __UINT16_TYPE__;
using uint32_t = __UINT32_TYPE__;
using uint64_t = __UINT64_TYPE__;
using clock_t = long;
using intptr_t = __INTPTR_TYPE__;
using uintptr_t = __UINTPTR_TYPE__;

#include <emulator/builtins.h>
#include <emulator/vectors.h>

// The scheduler sets these at each switch, so that to any one thread they are constant.
extern "C" const uint3 threadIdx, blockIdx;
extern "C" const dim3 blockDim, gridDim;
constexpr int warpSize = __emulator::kWaveSize;

#include <emulator/atomics.h>
#include <emulator/collectives.h>
#include <emulator/integers.h>
#include <emulator/maths.h>
#include <emulator/registration.h>
#include <emulator/rounding.h>
#include <emulator/special.h>

extern "C" {
int printf(const char* format, ...);
void* memcpy(void* to, const void* from, size_t bytes) noexcept;
void* memset(void* to, int value, size_t bytes) noexcept;
void* malloc(size_t bytes) noexcept;
void free(void* block) noexcept;
inline clock_t clock() noexcept { return __emulator_clock(); }
}

inline long long clock64() { return __emulator_clock(); }
inline long long wall_clock64() { return __emulator_clock(); }
inline unsigned __smid() { return __emulator_unit_id(); }
__EMULATOR_INLINE void __nanosleep(unsigned ns) { __emulator_sleep(ns); }
[[noreturn]] inline void __trap() { __emulator::stop(__emulator::Request::kTrap); }

// There are no caches for these to give hints to. The fences are for kernels that poll with them.
#define __EMULATOR_LOAD(name) \
  template <class T>          \
  T name(const T* at) {       \
    __threadfence();          \
    return *at;               \
  }
#define __EMULATOR_STORE(name)                     \
  template <class T>                               \
  void name(T* at, __emulator::Operand<T> value) { \
    *at = value;                                   \
    __threadfence();                               \
  }
// clang-format off
__EMULATOR_LOAD(__ldg) __EMULATOR_LOAD(__ldca) __EMULATOR_LOAD(__ldcg) __EMULATOR_LOAD(__ldcs)
__EMULATOR_LOAD(__ldcv) __EMULATOR_LOAD(__ldlu)
__EMULATOR_STORE(__stwb) __EMULATOR_STORE(__stcg) __EMULATOR_STORE(__stcs) __EMULATOR_STORE(__stwt)
// clang-format on

#ifndef __clang__
#define __builtin_assume(condition) static_cast<void>(0)
#endif

#ifndef NULL
#define NULL nullptr
#endif
