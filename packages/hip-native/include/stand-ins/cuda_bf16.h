// A stand-in, over gpu::bfloat16.
#pragma once

#include "narrow-floats.h"

using __nv_bfloat16 = gpu::bfloat16;
using nv_bfloat16 = gpu::bfloat16;
GPU_VENDOR_NAMES(bfloat16, bfloat162)
using __nv_bfloat162 = gpu::bfloat162;
using nv_bfloat162 = gpu::bfloat162;
