// What a module's undefined symbols are bound to.
#pragma once

#include <emulator/abi.h>

#include <cstdint>

namespace emulator {

// The running thread's built-in variables. Only the engine's thread touches them.
struct Builtins {
  __emulator::Context context;
  __emulator::Triple thread_index, block_index, block_shape, grid_shape;
  bool miscomputes;  // Its unit has the fault `wrong-unit`.
};
inline Builtins builtins;

// Shared variables are thread-local ones to the compiler. These take the place of module ids for them.
constexpr uint64_t kStaticSharedSpace = 1;
constexpr uint64_t kDynamicSharedSpace = 2;

// Null where there is no such symbol.
const void* find_import(const char* name);

}  // namespace emulator
