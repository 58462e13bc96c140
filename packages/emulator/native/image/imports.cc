#include "image/imports.h"

#include <dlfcn.h>

#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstring>

#include "image/module.h"
#include "schedule/fiber.h"

namespace emulator {
namespace {

ON_KERNEL_STACK char* shared_address(const uint64_t* space_and_offset) {
  const auto& context = builtins.context;
  return (space_and_offset[0] == kStaticSharedSpace ? context.static_shared : context.dynamic_shared) +
         space_and_offset[1];
}

// It bypasses `stdout`, whose lock would stay taken if a bad argument ended the kernel in here.
ON_KERNEL_STACK int kernel_printf(const char* format, ...) {
  static char text[1 << 16];
  va_list arguments;
  va_start(arguments, format);
  const int length = vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  return dprintf(1, "%.*s", length, text);
}

ON_KERNEL_STACK int kernel_puts(const char* text) { return kernel_printf("%s\n", text); }
ON_KERNEL_STACK int kernel_putchar(int character) { return kernel_printf("%c", character); }

// A unit that miscomputes gets the last bit of one result in 64 wrong, and always the same results.
ON_KERNEL_STACK float kernel_fmaf(float x, float y, float z) {
  float result = fmaf(x, y, z);
  if (!builtins.miscomputes) return result;
  uint32_t bits;
  memcpy(&bits, &result, sizeof bits);
  if (bits % 64 == 63) bits ^= 1;
  memcpy(&result, &bits, sizeof bits);
  return result;
}

template <class Function>
const void* address_of(Function* function) {
  return reinterpret_cast<const void*>(function);
}

}  // namespace

const void* find_import(const char* name) {
  const std::pair<const char*, const void*> own[] = {
      {"__emulator_context", &builtins.context},
      {"threadIdx", &builtins.thread_index},
      {"blockIdx", &builtins.block_index},
      {"blockDim", &builtins.block_shape},
      {"gridDim", &builtins.grid_shape},
      {"__emulator_suspend", address_of(emulator_fiber_suspend)},
      {"__emulator_add_kernel", address_of(Module::add_kernel)},
      {"__emulator_set_registers", address_of(Module::set_registers)},
      {"__tls_get_addr", address_of(shared_address)},
      {"fmaf", address_of(kernel_fmaf)},
      {"printf", address_of(kernel_printf)},
      // The compiler turns a simple printf into these.
      {"puts", address_of(kernel_puts)},
      {"putchar", address_of(kernel_putchar)},
  };
  for (const auto& [known, address] : own) {
    if (strcmp(known, name) == 0) return address;
  }
  // Through this handle, memcpy is libc's own and not a sanitizer's, which would abort on a kernel's bad
  // pointer.
  static void* const libm = dlopen("libm.so.6", RTLD_NOW);
  // These are C++'s `new` and `delete`.
  if (strcmp(name, "_Znwm") == 0 || strcmp(name, "_Znam") == 0) name = "malloc";
  if (strncmp(name, "_Zdl", 4) == 0 || strncmp(name, "_Zda", 4) == 0) name = "free";
  return dlsym(libm, name);
}

}  // namespace emulator
