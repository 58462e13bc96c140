// A stand-in, over gpu::half.
#pragma once

// hiprtc has all of this built in.
#if !defined(__HIPCC_RTC__)
#include "narrow-floats.h"

using __half = gpu::half;
using half = gpu::half;
GPU_VENDOR_NAMES(half, half2)
using __half2 = gpu::half2;
using half2 = gpu::half2;
#endif
