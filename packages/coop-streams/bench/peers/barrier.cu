// The grid barrier from plain CUDA C++: barrier THREADS ROUNDS BLOCKS... prints each grid's median µs a
// barrier.
#include <cooperative_groups.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

__device__ unsigned long long nanoseconds() {
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now)::"memory");
  return now;
}

__global__ void barriers(unsigned long long* elapsed, unsigned rounds) {
  cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  grid.sync();
  const unsigned long long start = nanoseconds();
  for (unsigned round = 0; round < rounds; round++) grid.sync();
  if (grid.thread_rank() == 0) *elapsed = nanoseconds() - start;
}

static void require(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  const int threads = std::atoi(argv[1]);
  unsigned rounds = std::atoi(argv[2]);
  unsigned long long* elapsed;
  require(cudaMalloc(&elapsed, sizeof *elapsed));
  for (int at = 3; at < argc; at++) {
    std::vector<unsigned long long> samples(21);
    for (unsigned long long& sample : samples) {
      void* arguments[] = {&elapsed, &rounds};
      require(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(barriers), std::atoi(argv[at]), threads,
                                          arguments));
      require(cudaMemcpy(&sample, elapsed, sizeof sample, cudaMemcpyDeviceToHost));
    }
    std::sort(samples.begin(), samples.end());
    std::printf("%.4f\n", samples[samples.size() / 2] / 1e3 / rounds);
  }
}
