#include <gpu/prelude.h>

extern "C" __global__ void add_position(unsigned* data, unsigned first, unsigned count) {
  for (unsigned at = blockIdx.x * blockDim.x + threadIdx.x; at < count; at += gridDim.x * blockDim.x) {
    data[at] += first + at;
  }
}
