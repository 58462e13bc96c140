// How a module tells the library about its kernels as it loads. The compiler names `Kernel` once for each.
#pragma once

#include <emulator/abi.h>

extern "C" {
bool __emulator_add_kernel(const __emulator::KernelInfo* kernel);
bool __emulator_set_registers(const void* kernel, unsigned count);
}

#define __EMULATOR_JOIN_EXPANDED(a, b) a##b
#define __EMULATOR_JOIN(a, b) __EMULATOR_JOIN_EXPANDED(a, b)
#define GPU_EMULATED_REGISTERS(kernel, count)                                              \
  [[maybe_unused]] static const bool __EMULATOR_JOIN(__emulator_registers_, __COUNTER__) = \
      __emulator_set_registers(reinterpret_cast<const void*>(&kernel), count);

namespace __emulator {

constexpr u32 launch_bound(u32 threads = 0, u32 = 0, u32 = 0) { return threads; }

template <u32... I>
struct Indices {};
template <u32 N, u32... I>
struct Count : Count<N - 1, N - 1, I...> {};
template <u32... I>
struct Count<0, I...> : Indices<I...> {};

template <class... P>
struct Layout {
  Parameter parameters[sizeof...(P) + 1] = {};
  constexpr Layout() {
    [[maybe_unused]] u32 end = 0, index = 0;
    ((end = (end + alignof(P) - 1) / alignof(P) * alignof(P), parameters[index++] = {end, sizeof(P)},
      end += sizeof(P)),
     ...);
  }
};

template <class Signature, Signature* Function, u32 Bound, u32 X = 0, u32 Y = (X > 0), u32 Z = (X > 0)>
struct Kernel;

template <class... P, void (*Function)(P...), u32 Bound, u32 X, u32 Y, u32 Z>
struct Kernel<void(P...), Function, Bound, X, Y, Z> {
  static constexpr Layout<P...> layout{};
  // It lets `kernelSymbols` list the kernels of an image without loading it.
  __attribute__((used)) static constexpr void (*entry)(P...) = Function;

  template <u32... I>
  static void call([[maybe_unused]] const char* arguments, const Indices<I...>&) {
    Function(*reinterpret_cast<const P*>(arguments + layout.parameters[I].offset)...);
  }
  static void invoke(const char* arguments) { call(arguments, Count<sizeof...(P)>{}); }

  static bool add() {
    const KernelInfo info{
        reinterpret_cast<const void*>(entry), invoke, layout.parameters, sizeof...(P), Bound, {X, Y, Z}};
    return __emulator_add_kernel(&info);
  }
  static inline const bool registered = add();
};

}  // namespace __emulator
