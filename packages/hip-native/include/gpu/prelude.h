// What differs between NVIDIA, AMD and the emulator, so that one kernel source serves all three.
// It includes no standard header, since the run-time compilers have none. A program's macros reach into it,
// so it uses no name that is likely to be one, such as T, N or width.
#pragma once

// The host's C headers reach this through the stand-ins, from inside `extern "C"`.
extern "C++" {
#include <gpu/base.h>

// This is set for a second attempt, for a program that has its own `uint64_t`, `M_PI` or `shuffle`.
#ifndef GPU_BASE_PRELUDE
#include <gpu/half.h>
#include <gpu/numbers.h>
#include <gpu/wave.h>
#endif
}
