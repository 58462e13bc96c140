// CUDA's name for the same header.
#pragma once

#include <hip/hip_cooperative_groups.h>
