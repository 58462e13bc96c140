// Numbers that look random, and that the host can work out too.
#pragma once

#include <gpu/prelude.h>

using gpu::u32;
using gpu::u64;

// One to one, so that two different words never give the same result.
__device__ inline u32 scramble(u32 word) {
  word = (word ^ word >> 16) * 0x7feb352d;
  word = (word ^ word >> 15) * 0x846ca68b;
  return word ^ word >> 16;
}
