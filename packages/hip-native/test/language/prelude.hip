#include <gpu/prelude.h>

struct Odd {
  double real;
  char letter;
};

extern "C" __global__ void waves(int* out) {
  __shared__ int posted[128];
  const int self = gpu::thread_in_block();
  posted[self] = self;
  gpu::sync_wave();
  const Odd odd = gpu::shuffle(Odd{self + 0.5, char(self)}, 3);
  const int results[] = {int(gpu::wave_size),
                         int(gpu::lane_id()),
                         posted[self ^ 1],
                         gpu::shuffle(self, 5),
                         gpu::shuffle(self, 9, 8),
                         gpu::shuffle_up(self, 3),
                         gpu::shuffle_up(self, 3, 8),
                         gpu::shuffle_down(self, 3),
                         gpu::shuffle_down(self, 3, 8),
                         gpu::shuffle_xor(self, 17),
                         gpu::shuffle_xor(self, 9, 8),
                         int(2 * odd.real) + odd.letter,
                         int(gpu::shuffle_xor(gpu::half(self), 1)),
                         int(gpu::ballot(self % 4 == 1) >> (gpu::wave_size - 8)),
                         gpu::any(self == 70),
                         gpu::all(self != 70),
                         gpu::shuffle(self, 65),
                         gpu::shuffle_up(self, 65),
                         gpu::shuffle_down(self, 65),
                         gpu::shuffle_xor(self, 65)};
  for (int nth = 0; nth < 20; ++nth) out[20 * self + nth] = results[nth];
}

template <class Narrow, class Wide>
__global__ void convert(const Wide* wide, Narrow* narrow, float* back, int length) {
  const int at = blockIdx.x * blockDim.x + threadIdx.x;
  if (at < length) back[at] = narrow[at] = wide[at];
}

template <class Narrow>
__global__ void arithmetic(float* out, Narrow big, Narrow one) {
  __shared__ Narrow kept[1];
  kept[0] = 0;
  kept[0] += big;
  kept[0] += one;
  const float results[] = {kept[0],    big + one,       big + 1.0f,      big - one,
                           -big * big, one / Narrow(4), float(one < big)};
  for (float result : results) *out++ = result;
}

constexpr float lowest = -INFINITY;
static_assert(sizeof(int8_t) + sizeof(uint16_t) + sizeof(int32_t) + sizeof(uint64_t) + sizeof(uintptr_t) ==
                  23,
              "");

extern "C" __global__ void constants(double* out) {
  const double results[] = {
      lowest, NAN, HUGE_VAL, FLT_MAX, FLT_MIN,   FLT_EPSILON, DBL_MAX,    DBL_MIN,           DBL_EPSILON,
      M_PI,   M_E, M_LN2,    M_LOG2E, M_SQRT1_2, INT_MIN,     UINT32_MAX, double(INT64_MIN), int8_t(-1)};
  for (double result : results) *out++ = result;
}
