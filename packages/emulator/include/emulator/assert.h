// It comes after the program's macros, of which NDEBUG may be one.
#pragma once

#ifdef NDEBUG
#define assert(condition) static_cast<void>(0)
#else
#define assert(condition)                                                                  \
  ((condition) ? static_cast<void>(0)                                                      \
               : (printf("%s:%d: assertion failed: %s\n", __FILE__, __LINE__, #condition), \
                  __emulator::stop(__emulator::Request::kAssert)))
#endif
