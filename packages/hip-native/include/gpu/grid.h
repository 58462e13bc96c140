// The vendor's own cooperative groups, as `cg`.
#pragma once

#include <gpu/prelude.h>

#if defined(__HIPCC_RTC__)
// hiprtc has them built in, and fails if their header is included again.
#elif defined(__GPU_EMULATOR__) || defined(__AMDGCN__)
#include <hip/hip_cooperative_groups.h>
#else
#include <cooperative_groups.h>
#endif

namespace cg = cooperative_groups;
